#include "LLVM.h"

#include "mlir/CAPI/IR.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;
using namespace mlir::LLVM;

static_assert(sizeof(Type) == sizeof(MlirType));

MlirType mlirLLVMArrayTypeGetChecked(MlirLocation location, MlirType element, int64_t count) {
  auto error = [location] { return emitError(unwrap(location)); };
  return wrap(LLVMArrayType::getChecked(error, unwrap(element), static_cast<uint64_t>(count)));
}

MlirType mlirLLVMFunctionTypeGetChecked(MlirLocation location, MlirType result, size_t numInputs,
                                        const MlirType *inputs, bool isVarArg) {
  auto error = [location] { return emitError(unwrap(location)); };
  const ArrayRef<Type> list(reinterpret_cast<const Type *>(inputs), numInputs);
  return wrap(LLVMFunctionType::getChecked(error, unwrap(result), list, isVarArg));
}

bool mlirTypeIsALLVMArrayType(MlirType type) { return isa<LLVMArrayType>(unwrap(type)); }

MlirType mlirLLVMArrayTypeGetElementType(MlirType type) {
  return wrap(cast<LLVMArrayType>(unwrap(type)).getElementType());
}

int64_t mlirLLVMArrayTypeGetNumElements(MlirType type) {
  return static_cast<int64_t>(cast<LLVMArrayType>(unwrap(type)).getNumElements());
}

bool mlirTypeIsALLVMVectorType(MlirType type) { return isa<LLVMFixedVectorType>(unwrap(type)); }

MlirType mlirLLVMVectorTypeGetElementType(MlirType type) {
  return wrap(cast<LLVMFixedVectorType>(unwrap(type)).getElementType());
}

unsigned mlirLLVMVectorTypeGetNumElements(MlirType type) {
  return cast<LLVMFixedVectorType>(unwrap(type)).getNumElements();
}

MlirType mlirLLVMFunctionTypeGetReturnType(MlirType type) {
  return wrap(cast<LLVMFunctionType>(unwrap(type)).getReturnType());
}

const MlirType *mlirLLVMFunctionTypeGetInputs(MlirType type, size_t *count) {
  const ArrayRef<Type> inputs = cast<LLVMFunctionType>(unwrap(type)).getParams();
  *count = inputs.size();
  return reinterpret_cast<const MlirType *>(inputs.data());
}

bool mlirLLVMFunctionTypeIsVarArg(MlirType type) {
  return cast<LLVMFunctionType>(unwrap(type)).isVarArg();
}
