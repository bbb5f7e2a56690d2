#include "Predicates.h"

#include "mlir/CAPI/IR.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/Traits.h"

using namespace mlir;

bool mlirTypeHasValueSemantics(MlirType type) { return unwrap(type).hasTrait<ValueSemantics>(); }

bool mlirTypeIsAMemRefElementInterface(MlirType type) {
  return isa<MemRefElementTypeInterface>(unwrap(type));
}

bool mlirTypeIsAStridedMemRef(MlirType type) {
  const auto memref = dyn_cast<MemRefType>(unwrap(type));
  return memref && isStrided(memref);
}

bool mlirTypeIsLLVMCompatible(MlirType type) { return LLVM::isCompatibleType(unwrap(type)); }

MlirType mlirTypeGetBroadcasted(MlirType first, MlirType second) {
  return wrap(OpTrait::util::getBroadcastedType(unwrap(first), unwrap(second)));
}

MlirType mlirShapedTypeWithElementType(MlirType cShaped, MlirType cElement) {
  auto shaped = cast<ShapedType>(unwrap(cShaped));
  const Type element = unwrap(cElement);
  const bool fits = isa<VectorType>(shaped)   ? VectorType::isValidElementType(element)
                    : isa<TensorType>(shaped) ? TensorType::isValidElementType(element)
                                              : BaseMemRefType::isValidElementType(element);
  return wrap(fits ? Type(shaped.clone(element)) : Type());
}
