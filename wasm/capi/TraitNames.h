// Upstream's traits and op interfaces, by their names in C++.

#ifndef MLIR_LAB_CAPI_TRAIT_NAMES_H
#define MLIR_LAB_CAPI_TRAIT_NAMES_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

size_t mlirGetNumNamedTraits(void);
MlirStringRef mlirNamedTraitGetName(size_t position);

/// Looks only at what is registered for the op's name, so `op` need not verify.
bool mlirOperationHasNamedTrait(MlirOperation op, size_t position);

/// Returns whether `op`, which must verify, has the interface of memory effects and lists none.
bool mlirOperationListsNoEffect(MlirOperation op);

#ifdef __cplusplus
}
#endif

#endif
