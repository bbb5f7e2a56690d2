// Finding who would be left with a dangling use if an op or a block were erased.

#ifndef MLIR_LAB_CORE_IR_OUTSIDE_USERS_H
#define MLIR_LAB_CORE_IR_OUTSIDE_USERS_H

#include "mlir-c/IR.h"

/// Returns an op outside `op` that uses a value or a block inside it, or, `withResults`, a result.
MlirOperation findUserOfOperation(MlirOperation op, bool withResults);

/// Returns an op outside `block` that uses it, or a value or a block inside it.
MlirOperation findUserOfBlock(MlirBlock block);

/// Returns whether no use of a value or a block crosses the border of `op`, in either direction.
bool isSelfContained(MlirOperation op);

#endif
