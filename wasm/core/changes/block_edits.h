// Changing blocks and regions, as part of the checked rewriter.

#ifndef MLIR_LAB_CORE_CHANGES_BLOCK_EDITS_H
#define MLIR_LAB_CORE_CHANGES_BLOCK_EDITS_H

#include "mlir-c/IR.h"

/// Checks that the regions of `owner` may gain or lose blocks now; `action` completes "cannot ...".
bool checkMayChangeBlocks(MlirOperation owner, const char *action);

#endif
