// One run of a program, and all that can be seen of it from outside.

#ifndef MLIR_LAB_CORE_PROGRAMS_INVOCATION_H
#define MLIR_LAB_CORE_PROGRAMS_INVOCATION_H

#include "core/programs/program.h"

typedef struct Observation {
  /// If the run has ended, only what it has printed counts.
  Ending ending;
  Text printed;
  Text printedToStderr;
  uint64_t steps;
  Datums results;
  /// For each result, the argument whose memory it is, or -1.
  VECTOR(int) aliases;
  /// What is left in each argument that is memory, and in each variable. Others have no `element`.
  Datums arguments;
  Datums variables;
} Observation;

typedef struct Request {
  /// The type that the arguments and results have. The function's own may have come from it.
  MlirType declared;
  const Datums *arguments;
  bool isPadded;
  Limits limits;
  /// Null unless the run is to be compared with another. If it is null, it warns of leaks.
  const Variables *variables;
  unsigned salt;
  /// A run of the function as it was declared, or null. It tells the shapes of out-parameters, and
  /// which results are arguments.
  const Observation *guide;
} Request;

Observation invoke(Program *program, const Request *request);
void observationDestroy(Observation *observation);

/// Whether arguments of the declared type can be passed, with no guide.
bool canInvoke(Program *program, const Request *request);

#endif
