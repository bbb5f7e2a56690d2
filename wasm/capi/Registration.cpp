#include "Registration.h"

#include "FullEngine.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/IRDL/IR/IRDL.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Linalg/Transforms/SubsetInsertionOpInterfaceImpl.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/IR/MemRefMemorySlot.h"
#include "mlir/Dialect/MemRef/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/IR/TensorInferTypeOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/Transforms/SubsetInsertionOpInterfaceImpl.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/ExtensibleDialect.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

void mlirRegisterBundledDialects(MlirDialectRegistry cRegistry) {
  DialectRegistry &registry = *unwrap(cRegistry);
  registry.insert<affine::AffineDialect, arith::ArithDialect, bufferization::BufferizationDialect,
                  cf::ControlFlowDialect, complex::ComplexDialect, DLTIDialect, func::FuncDialect,
                  irdl::IRDLDialect, linalg::LinalgDialect, LLVM::LLVMDialect, math::MathDialect,
                  memref::MemRefDialect, pdl::PDLDialect, pdl_interp::PDLInterpDialect,
                  scf::SCFDialect, tensor::TensorDialect, ub::UBDialect>();

  affine::registerValueBoundsOpInterfaceExternalModels(registry);
  arith::registerValueBoundsOpInterfaceExternalModels(registry);
  builtin::registerCastOpInterfaceExternalModels(registry);
  func::registerInlinerExtension(registry);
  linalg::registerSubsetOpInterfaceExternalModels(registry);
  linalg::registerValueBoundsOpInterfaceExternalModels(registry);
  memref::registerMemorySlotExternalModels(registry);
  memref::registerValueBoundsOpInterfaceExternalModels(registry);
  scf::registerValueBoundsOpInterfaceExternalModels(registry);
  tensor::registerInferTypeOpInterfaceExternalModels(registry);
  tensor::registerSubsetOpInterfaceExternalModels(registry);
  tensor::registerValueBoundsOpInterfaceExternalModels(registry);
  if (mlirEngineIsFull())
    mlirRegisterFullEngineDialects(cRegistry);
}

namespace {
class LoadListener : public DialectExtensionBase {
public:
  // An extension that requires no dialect applies to each.
  explicit LoadListener(void (*callback)(MlirStringRef))
      : DialectExtensionBase({}), callback(callback) {}

  void apply(MLIRContext *, MutableArrayRef<Dialect *> dialects) const override {
    for (const Dialect *dialect : dialects)
      if (!DynamicDialect::classof(dialect))
        callback(wrap(dialect->getNamespace()));
  }
  std::unique_ptr<DialectExtensionBase> clone() const override {
    return std::make_unique<LoadListener>(callback);
  }

private:
  void (*callback)(MlirStringRef);
};
} // namespace

void mlirDialectRegistryOnDialectLoaded(MlirDialectRegistry registry,
                                        void (*callback)(MlirStringRef name)) {
  unwrap(registry)->addExtension(std::make_unique<LoadListener>(callback));
}

// `insertDynamic` would call `load` while the dialect is half made, and IRDL's loader asks for it.
void mlirContextRegisterDialectLoader(MlirContext context, MlirStringRef cName,
                                      void (*load)(void *userData), void *userData) {
  const StringAttr name = StringAttr::get(unwrap(context), unwrap(cName));
  DialectRegistry registry;
  registry.insert(TypeID::get<void>(), name, [=](MLIRContext *loading) {
    load(userData);
    return loading->getLoadedDialect(name);
  });
  unwrap(context)->appendDialectRegistry(registry);
}

bool mlirContextIsLoadedDialect(MlirContext context, MlirStringRef name) {
  return unwrap(context)->getLoadedDialect(unwrap(name)) != nullptr;
}

bool mlirContextIsKnownDialect(MlirContext context, MlirStringRef name) {
  return mlirContextIsLoadedDialect(context, name) ||
         unwrap(context)->getDialectRegistry().getDialectAllocator(unwrap(name));
}

void mlirRegisterBundledPasses() {
#include "small_passes.inc"
  if (mlirEngineIsFull())
    mlirRegisterFullEnginePasses();
}

void mlirContextForEachDialectName(MlirContext context, MlirStringCallback callback,
                                   void *userData) {
  for (StringRef name : unwrap(context)->getAvailableDialects())
    callback(wrap(name), userData);
  for (Dialect *dialect : unwrap(context)->getLoadedDialects())
    if (!unwrap(context)->getDialectRegistry().getDialectAllocator(dialect->getNamespace()))
      callback(wrap(dialect->getNamespace()), userData);
}

void mlirContextForEachOperationName(MlirContext context, MlirStringCallback callback,
                                     void *userData) {
  for (RegisteredOperationName name : unwrap(context)->getRegisteredOperations())
    callback(wrap(name.getStringRef()), userData);
}

bool mlirContextDialectAllowsUnknownOperations(MlirContext context, MlirStringRef dialect) {
  return unwrap(context)->getLoadedDialect(unwrap(dialect))->allowsUnknownOperations();
}

bool mlirContextIsRegisteredType(MlirContext context, MlirStringRef name) {
  return AbstractType::lookup(unwrap(name), unwrap(context)).has_value();
}

bool mlirContextIsRegisteredAttribute(MlirContext context, MlirStringRef name) {
  return AbstractAttribute::lookup(unwrap(name), unwrap(context)).has_value();
}

template <template <typename> class... Traits>
static int indexOfTrait(MlirContext context, MlirStringRef name) {
  auto info = RegisteredOperationName::lookup(unwrap(name), unwrap(context));
  if (!info)
    return -1;
  const std::array<bool, sizeof...(Traits)> has = {info->hasTrait<Traits>()...};
  const auto found = llvm::find(has, true);
  return found == has.end() ? -1 : static_cast<int>(found - has.begin());
}

int mlirOperationNameGetFixedNumOperands(MlirContext context, MlirStringRef name) {
  return indexOfTrait<OpTrait::ZeroOperands, OpTrait::OneOperand, OpTrait::NOperands<2>::Impl,
                      OpTrait::NOperands<3>::Impl>(context, name);
}

int mlirOperationNameGetFixedNumResults(MlirContext context, MlirStringRef name) {
  return indexOfTrait<OpTrait::ZeroResults, OpTrait::OneResult, OpTrait::NResults<2>::Impl>(context,
                                                                                            name);
}

bool mlirOperationNameHasOperandSegments(MlirContext context, MlirStringRef name) {
  return indexOfTrait<OpTrait::AttrSizedOperandSegments>(context, name) == 0;
}

bool mlirOperationNameMayBeTerminator(MlirContext context, MlirStringRef name) {
  auto info = RegisteredOperationName::lookup(unwrap(name), unwrap(context));
  return !info || info->hasTrait<OpTrait::IsTerminator>();
}
