// A function and all that it needs, copied out of its module and lowered for the machine.

#ifndef MLIR_LAB_CORE_PROGRAMS_PROGRAM_H
#define MLIR_LAB_CORE_PROGRAMS_PROGRAM_H

#include "core/machine/machine.h"
#include "core/programs/traits.h"
#include "core/queries/symbols.h"

/// A global that the program may change.
typedef struct Variable {
  MlirIdentifier name;
  MlirType type;
} Variable;

typedef VECTOR(Variable) Variables;

typedef struct Program {
  /// The user's own, which is left as it is.
  MlirOperation function;
  /// The function's type, with the representations of the user's types.
  MlirType type;
  Variables variables;
  /// The locations of the user's allocations. What bufferization allocates here is no leak.
  Map allocations;
  ProgramTraits traits;

  MlirOperation module;
  /// Null if it cannot be lowered. Then `obstacle` says why, unless a hook's error is pending.
  Image *image;
  Symbol *entry;
  Text obstacle;
  MlirLocation placeOfObstacle;
  Arena arena;
} Program;

/// `function` is directly in the scope's module, and has a body. `kept` may be null.
Program *programCreate(const Scope *scope, MlirOperation function, const Variables *kept);
void programDestroy(Program *program);

#endif
