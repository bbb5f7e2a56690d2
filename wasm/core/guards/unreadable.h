// What MLIR 19 verifies and prints, but cannot parse. Folders and patterns can compute it.

#ifndef MLIR_LAB_CORE_GUARDS_UNREADABLE_H
#define MLIR_LAB_CORE_GUARDS_UNREADABLE_H

#include "mlir-c/IR.h"

/// Elements of an unknown shape, or an affine map or set that holds the least 64-bit integer.
bool attributeIsUnreadable(MlirAttribute attribute);

/// Says what cannot be read in `op` itself, or returns null.
const char *unreadablePartOf(MlirOperation op);

/// Returns the first such op inside `root`, or null.
MlirOperation findUnreadable(MlirOperation root);

#endif
