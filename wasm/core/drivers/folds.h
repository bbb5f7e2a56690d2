// Upstream's folders change the IR themselves. This follows them, so that a fold is a step like
// any other.

#ifndef MLIR_LAB_CORE_DRIVERS_FOLDS_H
#define MLIR_LAB_CORE_DRIVERS_FOLDS_H

#include "core/boundary/types.h"

void foldBegins(MlirOperation op);

/// The folder has made a constant, or is about to replace its op.
void foldCreated(MlirOperation constant);
void foldReplaces(MlirOperation op, ValueList values);

void foldEnds(bool changed);

#endif
