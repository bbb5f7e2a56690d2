// The verifier of a terminator trusts the op that it ends, which a pattern may have broken.

#ifndef MLIR_LAB_CORE_CONVERSION_VERIFIABLE_H
#define MLIR_LAB_CORE_CONVERSION_VERIFIABLE_H

#include "core/boundary/diagnostics.h"
#include "core/ir/navigation.h"

/// A branch looks only at its successors.
static inline bool mayBeVerified(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  return !parent.ptr || !mlirOperationHasTrait(op, MlirOperationTraitTerminator) ||
         mlirOperationGetNumSuccessors(op) > 0 || verifiesWithoutInsides(parent);
}

#endif
