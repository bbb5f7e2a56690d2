// The driver says nothing of a PDL pattern that does not match, nor of one that it has ruled out
// beforehand, since an op that it creates can never become legal.

#ifndef MLIR_LAB_CORE_CONVERSION_UNTRIED_H
#define MLIR_LAB_CORE_CONVERSION_UNTRIED_H

#include "mlir-c/IR.h"

/// Adds those to the tree, below `op`, whose node is at `position` and is the last that is open.
void addUntriedPatterns(size_t position, MlirOperation op);

#endif
