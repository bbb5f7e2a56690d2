// Where erased IR waits, outside every module, for as long as its erasure can be undone.

#ifndef MLIR_LAB_CORE_CHANGES_GRAVEYARD_H
#define MLIR_LAB_CORE_CHANGES_GRAVEYARD_H

#include "core/boundary/handles.h"
#include "mlir-c/IR.h"

MlirBlock graveyardBlock(void);
MlirRegion graveyardRegion(void);

/// Returns whether `op` is erased, or is inside something that is.
bool graveyardHolds(MlirOperation op);

/// Returns the op that a handle's object is, or belongs to.
MlirOperation nearestOperation(HandleKind kind, void *object);

/// Frees all that is buried. Nothing may use it any more.
void graveyardEmpty(void);

#endif
