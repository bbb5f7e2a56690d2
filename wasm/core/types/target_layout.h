// Sizes on a real machine, by LLVM's DataLayout. A type of MLIR that LLVM lacks counts as what it
// is lowered to.

#ifndef MLIR_LAB_CORE_TYPES_TARGET_LAYOUT_H
#define MLIR_LAB_CORE_TYPES_TARGET_LAYOUT_H

#include "capi/Target.h"
#include "core/support/map.h"

typedef struct TargetLayout {
  MlirLLVMDataLayout layout;
  /// From types to those that they are lowered to.
  Map lowered;
} TargetLayout;

/// Returns false after an error about the layout string.
bool targetLayoutParse(TargetLayout *target, MlirStringRef text, MlirLocation location);
void targetLayoutDestroy(TargetLayout *target);

/// Says why LLVM has nothing to match `type`, or returns null. It does not look into the parts of
/// a struct, an array, a builtin vector or a complex number.
const char *whyNoTargetLayout(MlirType type);

/// In bytes, padding included. Neither the type nor any part of it may lack a layout.
uint64_t targetSizeOf(TargetLayout *target, MlirType type);
uint64_t targetAlignmentOf(TargetLayout *target, MlirType type);
uint64_t targetOffsetOf(TargetLayout *target, MlirType structType, intptr_t field);

#endif
