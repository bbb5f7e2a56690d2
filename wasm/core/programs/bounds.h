// Puts the machine's assertions before the ops whose conditions a lowering would lose. Upstream's
// `generate-runtime-verification` tells no sizes, and prints each op into its message.

#ifndef MLIR_LAB_CORE_PROGRAMS_BOUNDS_H
#define MLIR_LAB_CORE_PROGRAMS_BOUNDS_H

#include "mlir-c/IR.h"

/// The sizes of packed tensors; and each `cf.assert`, which would become a call of `abort`.
void assertBeforeLowering(MlirOperation module);

/// For after bufferization: slices, casts, copies, structured ops, vectors, sizes and steps.
void assertShapes(MlirOperation module);

/// For once all loads and stores are those of `memref`.
void assertBounds(MlirOperation module);

#endif
