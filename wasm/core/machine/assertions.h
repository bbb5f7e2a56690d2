// Intrinsics of our own, which carry through a lowering what only the higher dialects know to be
// undefined. Their operands are i64s, but for the condition of the last.

#ifndef MLIR_LAB_CORE_MACHINE_ASSERTIONS_H
#define MLIR_LAB_CORE_MACHINE_ASSERTIONS_H

#include "core/machine/instructions.h"

/// For each dimension: an index and the size.
#define ASSERT_IN_BOUNDS "llvm.mlir_lab.in_bounds"
/// For each dimension: the offset, the size and the stride of a slice, and the source's size.
/// The attribute `msg` says what the slice is.
#define ASSERT_SLICE "llvm.mlir_lab.slice"
/// Two sizes. The attribute `msg` says whose.
#define ASSERT_SAME_SIZE "llvm.mlir_lab.same_size"
/// A number above 0, or with NOT_NEGATIVE also 0. The attribute `msg` says which.
#define ASSERT_POSITIVE "llvm.mlir_lab.positive"
#define ASSERT_NOT_NEGATIVE "llvm.mlir_lab.not_negative"
/// Stands for `cf.assert`, with its `msg`.
#define ASSERT_TRUE "llvm.mlir_lab.assert"

/// Gives a `llvm.call_intrinsic` its handler, if it is one of these.
bool prepareAssertion(Image *image, Instruction *call);

#endif
