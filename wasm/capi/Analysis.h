// Dominance, and what an op's effects allow.

#ifndef MLIR_LAB_CAPI_ANALYSIS_H
#define MLIR_LAB_CAPI_ANALYSIS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Each call looks at the IR afresh. Ops must be in blocks. In the region of `first`, only the last
/// op of a block may have successors, and no branch may enter or leave that region.
bool mlirOperationProperlyDominates(MlirOperation first, MlirOperation second, bool post);
bool mlirBlockProperlyDominates(MlirBlock first, MlirBlock second, bool post);
bool mlirValueProperlyDominates(MlirValue first, MlirOperation second);

/// `op` must verify.
bool mlirOperationIsMemoryEffectFree(MlirOperation op);
bool mlirOperationIsSpeculatable(MlirOperation op);
bool mlirOperationWouldBeTriviallyDead(MlirOperation op);

#ifdef __cplusplus
}
#endif

#endif
