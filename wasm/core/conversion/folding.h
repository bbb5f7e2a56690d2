// Folders in a conversion. They trust their ops, and the driver cannot undo what they do in place.

#ifndef MLIR_LAB_CORE_CONVERSION_FOLDING_H
#define MLIR_LAB_CORE_CONVERSION_FOLDING_H

#include "mlir-c/IR.h"

/// Returns whether the folder of `op` may run. If so, `foldingEnded` must follow the folder.
bool foldingBegins(MlirOperation op);
void foldingEnded(void);

/// Forgets the changes in place to ops of the input, after undoing them if `undoes`.
void foldingSettle(bool undoes);

#endif
