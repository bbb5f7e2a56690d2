// Looking at the patterns, the target and the half-changed IR of one of upstream's passes.

#ifndef MLIR_LAB_CAPI_WATCHING_H
#define MLIR_LAB_CAPI_WATCHING_H

#include "Conversion.h"
#include "llvm/pass_hooks.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The name is that of its C++ class, with all namespaces; it is empty for a function, or PDL.
MlirStringRef mlirNativePatternGetName(MlirNativePattern pattern);
int mlirNativePatternGetBenefit(MlirNativePattern pattern);

/// Returns the name of the ops that it is for, or null if it is for any.
MlirIdentifier mlirNativePatternGetRoot(MlirNativePattern pattern);

typedef enum MlirTargetAction {
  MlirTargetActionLegal,
  MlirTargetActionDynamic,
  MlirTargetActionIllegal,
  MlirTargetActionNone,
} MlirTargetAction;

MlirTargetAction mlirNativeTargetGetAction(MlirNativeTarget target, MlirIdentifier opName);
MlirLegality mlirNativeTargetGetLegality(MlirNativeTarget target, MlirOperation op,
                                         bool *isRecursive);

/// Hashes of the addresses that the text of an op, or the label of a block, is made from. Those of
/// an op cover the arguments and the last op of its entry blocks, and nothing else inside it.
uint32_t mlirOperationGetFingerprint(MlirOperation op);
uint32_t mlirBlockGetFingerprint(MlirBlock block);

/// Verifies what `op` asks of its regions, but neither the ops in them nor dominance. `op` must
/// have passed `mlirOperationVerifyInvariants`.
bool mlirOperationVerifyRegionInvariants(MlirOperation op);

#ifdef __cplusplus
}
#endif

#endif
