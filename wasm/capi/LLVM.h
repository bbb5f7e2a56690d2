// The LLVM dialect's types: what mlir-c/Dialect/LLVM.h lacks, or offers only unchecked.

#ifndef MLIR_LAB_CAPI_LLVM_H
#define MLIR_LAB_CAPI_LLVM_H

#include "mlir-c/Dialect/LLVM.h"

#ifdef __cplusplus
extern "C" {
#endif

/// These return null after a diagnostic at `location`.
MlirType mlirLLVMArrayTypeGetChecked(MlirLocation location, MlirType element, int64_t count);
MlirType mlirLLVMFunctionTypeGetChecked(MlirLocation location, MlirType result, size_t numInputs,
                                        const MlirType *inputs, bool isVarArg);

bool mlirTypeIsALLVMArrayType(MlirType type);
MlirType mlirLLVMArrayTypeGetElementType(MlirType type);
int64_t mlirLLVMArrayTypeGetNumElements(MlirType type);

bool mlirTypeIsALLVMVectorType(MlirType type);
MlirType mlirLLVMVectorTypeGetElementType(MlirType type);
unsigned mlirLLVMVectorTypeGetNumElements(MlirType type);

MlirType mlirLLVMFunctionTypeGetReturnType(MlirType type);
const MlirType *mlirLLVMFunctionTypeGetInputs(MlirType type, size_t *count);
bool mlirLLVMFunctionTypeIsVarArg(MlirType type);

#ifdef __cplusplus
}
#endif

#endif
