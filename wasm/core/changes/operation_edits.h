// Changing an op in place, as part of the checked rewriter.

#ifndef MLIR_LAB_CORE_CHANGES_OPERATION_EDITS_H
#define MLIR_LAB_CORE_CHANGES_OPERATION_EDITS_H

#include "mlir-c/IR.h"

/// Checks that the operands, attributes and results of `op` may be changed now.
bool checkMayModify(MlirOperation op);

/// Records the state of `op` in the journal. Rolling back to the returned position restores it.
size_t beginModification(MlirOperation op);

#endif
