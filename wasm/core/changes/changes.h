// Telling everyone who must know of a change: the driver's worklist, the quarantine and the trace.
// Outside a rewrite these do nothing.

#ifndef MLIR_LAB_CORE_CHANGES_CHANGES_H
#define MLIR_LAB_CORE_CHANGES_CHANGES_H

#include "mlir-c/IR.h"

/// `op` is about to be moved or erased.
void announceLeaving(MlirOperation op);

/// `op` has been put where it is: it is new, or it was moved.
void announceArrival(MlirOperation op);
void announceCreation(MlirOperation op);

/// `op` has changed in place. It is verified if the change `mayBreak` it.
void announceModification(MlirOperation op, bool mayBreak);

/// `op` is about to lose its operands, as it or an op around it is being erased.
void announceErasure(MlirOperation op);

/// The blocks of `owner` have changed.
void announceBlockChange(MlirOperation owner);

#endif
