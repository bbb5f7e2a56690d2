// Running a function for its own sake. This folder, and `machine`, are only in the full engine.

#ifndef MLIR_LAB_CORE_PROGRAMS_EXECUTION_H
#define MLIR_LAB_CORE_PROGRAMS_EXECUTION_H

#include "capi/FullEngine.h"
#include "core/boundary/types.h"

typedef struct Execution {
  MlirOperation function;
  /// The function as it was before it was rewritten, or the same. Its types are used if they fit.
  MlirOperation declaration;
  IdentifierList arguments;
  uint64_t maxSteps;
  uint64_t maxBytes;
} Execution;

/// Appends the fields of web/lib/evaluation/execution.ts that it can give, also after an error.
MLIR_FULL_ONLY void executeProgram(const Execution *execution, Text *json);

#endif
