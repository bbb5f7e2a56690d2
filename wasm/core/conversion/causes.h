// Turning the tree of an op that could not be legalized into an error.

#ifndef MLIR_LAB_CORE_CONVERSION_CAUSES_H
#define MLIR_LAB_CORE_CONVERSION_CAUSES_H

#include "mlir-c/IR.h"

/// Leads with the deepest cause, and what to do about it. `op` is the root of the tree.
void reportDeepestCause(MlirOperation op);

/// The same where the search has been cut short, at the last node of the tree.
void reportEndlessSearch(MlirOperation op, bool isTooDeep);

#endif
