// The types of the LLVM dialect. Each constructor loads the dialect.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_LLVM_TYPES_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_LLVM_TYPES_H

#include "core/boundary/types.h"

MlirType labStructTypeGetLiteral(MlirLocation location, TypeList fields, bool packed);
MlirType labStructTypeGetIdentified(MlirStringRef name);
MlirType labStructTypeNewIdentified(MlirLocation location, MlirStringRef name, TypeList fields,
                                    bool packed);
MlirType labStructTypeGetOpaque(MlirStringRef name);
void labStructTypeSetBody(MlirLocation location, MlirType type, TypeList fields, bool packed);
TypeList labStructTypeGetBody(MlirType type);
bool mlirLLVMStructTypeIsLiteral(MlirType type);
bool mlirLLVMStructTypeIsOpaque(MlirType type);
bool mlirLLVMStructTypeIsPacked(MlirType type);
MlirStringRef mlirLLVMStructTypeGetIdentifier(MlirType type);

/// Gives the size and the alignment, then the offset and the size of each field.
SizeList labStructTypeGetLayout(MlirType type, OptionalOperation scope);
SizeList labStructTypeGetTargetLayout(MlirType type, MlirStringRef dataLayout);
MlirStringRef labTargetGetDataLayout(MlirStringRef target);

MlirType labLLVMArrayTypeGet(MlirLocation location, MlirType element, int64_t count);
MlirType mlirLLVMArrayTypeGetElementType(MlirType type);
int64_t mlirLLVMArrayTypeGetNumElements(MlirType type);

MlirType labLLVMPointerTypeGet(unsigned addressSpace);
unsigned mlirLLVMPointerTypeGetAddressSpace(MlirType pointerType);

MlirType labLLVMFunctionTypeGet(MlirLocation location, MlirType result, TypeList inputs,
                                bool isVarArg);
MlirType mlirLLVMFunctionTypeGetReturnType(MlirType type);
TypeList labLLVMFunctionTypeGetInputs(MlirType type);
bool mlirLLVMFunctionTypeIsVarArg(MlirType type);

#endif
