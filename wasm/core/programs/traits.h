// What a comparison must know of a program, beyond what it gives.

#ifndef MLIR_LAB_CORE_PROGRAMS_TRAITS_H
#define MLIR_LAB_CORE_PROGRAMS_TRAITS_H

#include "mlir-c/IR.h"

typedef struct ProgramTraits {
  bool hasFloats;
  /// It leaves open in which order numbers are combined, or how often they are rounded.
  bool isUnordered;
  /// It has functions such as `sin`.
  bool approximates;
  /// It has fast-math flags that allow other results.
  bool takesLiberties;
  /// Names what it has that the lowering to llvm does not keep the meaning of; or null.
  const char *unfaithfulPart;
} ProgramTraits;

/// Adds what the ops in the module show. Some show only before the lowering, and some only after.
void addTraitsOf(MlirOperation module, ProgramTraits *traits);

/// Empty for anything but a direct call of `func` or `llvm`.
MlirStringRef calledNameOf(MlirOperation op);

#endif
