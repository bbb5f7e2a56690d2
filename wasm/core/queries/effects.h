// Asking an op for its constant or its effects. Upstream's answers assume that the op is valid, so
// one that is not counts as no constant, and as having any effect.

#ifndef MLIR_LAB_CORE_QUERIES_EFFECTS_H
#define MLIR_LAB_CORE_QUERIES_EFFECTS_H

#include "mlir-c/IR.h"

/// Returns whether upstream can be asked for the effects of `op` and of the ops inside it.
bool effectsCanBeAsked(MlirOperation op);

#endif
