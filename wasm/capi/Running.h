// What running a program needs to know of upstream's ops and constants.

#ifndef MLIR_LAB_CAPI_RUNNING_H
#define MLIR_LAB_CAPI_RUNNING_H

#include "Folding.h"
#include "FullEngine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*MlirScalarCallback)(MlirScalarBits bits, MlirType type, void *userData);

/// Calls back with each number in a number, a string, an array or elements, of a splat only with
/// those of one element. Returns false for anything else, and for more than 128 bits.
bool mlirAttributeForEachScalar(MlirAttribute attribute, MlirScalarCallback callback,
                                void *userData);

/// The bits of `LLVM::IntegerOverflowFlags` and `LLVM::FastmathFlags`; 0 for an op without them.
unsigned mlirLLVMOpGetOverflowFlags(MlirOperation op);
unsigned mlirLLVMOpGetFastmathFlags(MlirOperation op);

/// Returns the array of a structured op's maps, or null for any other op.
MlirAttribute mlirLinalgOpGetIndexingMaps(MlirOperation op);
bool mlirLinalgOpHasReduction(MlirOperation op);

/// Whether the module's own `dlti.dl_spec` has an entry for just this type.
bool mlirModuleSpecifiesLayoutOf(MlirOperation module, MlirType type);
bool mlirModuleIsBigEndian(MlirOperation module);

/// Applies upstream's lowerings of the ops that none of its passes takes, such as `tensor.pack`.
void mlirModuleDecomposeOps(MlirOperation module);

#ifdef __cplusplus
}
#endif

#endif
