// From the ops of a function to instructions. What cannot be run becomes an instruction that says
// so, since the program may never come there.

#ifndef MLIR_LAB_CORE_MACHINE_TRANSLATION_H
#define MLIR_LAB_CORE_MACHINE_TRANSLATION_H

#include "core/machine/instructions.h"

/// Its registers hold the parameters, then the constants, then all other values.
struct Routine {
  Instruction *code;
  uint32_t registers;
  uint32_t parameters;
  uint32_t parameterCells;
  /// A parameter may be `llvm.byval`.
  bool copiesArguments;
  uint32_t constantCells;
  const Cell *constants;
};

/// The symbol has a body.
const Routine *routineOf(Image *image, Symbol *symbol);

typedef VECTOR(const Form *) Leaves;

/// Gives the leaves of a function's parameters and results. Returns a type that has no form or is
/// too large for registers, or null.
MlirType leavesOfSignature(Image *image, const Symbol *function, Leaves *parameters,
                           Leaves *results);

#endif
