// Follows the greedy driver while one of upstream's passes runs it.

#ifndef MLIR_LAB_CORE_WATCHING_GREEDY_WATCH_H
#define MLIR_LAB_CORE_WATCHING_GREEDY_WATCH_H

#include "mlir-c/IR.h"

/// Whether a pattern of the user's, which a pass is trying, is to make a step of its own.
bool greedyWatchTakesOwnStep(void);

/// The pattern that is being tried stands for those of the running attempt that have its root, and
/// none has applied to `op`. If declines are wanted, these are asked why.
void greedyWatchExplainOwn(MlirOperation op);

#endif
