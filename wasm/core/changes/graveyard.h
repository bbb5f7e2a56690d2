// Where erased IR waits, outside every module, for as long as its erasure can be undone.

#ifndef MLIR_LAB_CORE_CHANGES_GRAVEYARD_H
#define MLIR_LAB_CORE_CHANGES_GRAVEYARD_H

#include "mlir-c/IR.h"

MlirBlock graveyardBlock(void);
MlirRegion graveyardRegion(void);

/// Returns whether `op` is erased, or is inside something that is.
bool graveyardHolds(MlirOperation op);

/// Frees all that is buried. Nothing may use it any more.
void graveyardEmpty(void);

#endif
