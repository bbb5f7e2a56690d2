// Running upstream's passes and JavaScript's, under a budget and without leaving invalid IR behind.

#ifndef MLIR_LAB_CORE_DRIVERS_PASSES_H
#define MLIR_LAB_CORE_DRIVERS_PASSES_H

#include "mlir-c/IR.h"

/// After a trap: returns the top-level op as it was before the pass that was running, or null if
/// none was. It frees nothing, as the op that the pass was changing may be in pieces.
MlirOperation passesSalvage(void);

#endif
