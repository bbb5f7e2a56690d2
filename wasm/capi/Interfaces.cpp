#include "Interfaces.h"
#include "InterfaceMaps.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/TensorEncoding.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace {
struct Target {
  const MlirModelCallbacks *callbacks;
  void *model;
};

template <typename InterfaceT> struct Model : InterfaceT::Concept {
  using Interface = InterfaceT;
  Target target;
};

template <typename Interface> const Target &targetOf(const typename Interface::Concept *methods) {
  return static_cast<const Model<Interface> *>(methods)->target;
}

template <typename Interface> Model<Interface> &insertModel(detail::InterfaceMap &map, Target to) {
  map.insertModels<Model<Interface>>();
  auto &model = *static_cast<Model<Interface> *>(map.lookup<Interface>());
  model.target = to;
  return model;
}

OperationName::Impl &recordOf(StringRef name, MLIRContext *context) {
  return *static_cast<OperationName::Impl *>(OperationName(name, context).getAsOpaquePointer());
}

/// In the order of MlirEffectKind.
std::array<MemoryEffects::Effect *, 4> effectKinds() {
  return {MemoryEffects::Allocate::get(), MemoryEffects::Free::get(), MemoryEffects::Read::get(),
          MemoryEffects::Write::get()};
}

struct EffectList {
  Operation *op;
  SmallVectorImpl<MemoryEffects::EffectInstance> *effects;
};

void addEffect(MlirEffectKind kind, MlirValue cValue, void *userData) {
  auto [op, effects] = *static_cast<EffectList *>(userData);
  MemoryEffects::Effect *effect = effectKinds()[kind];
  const Value value = unwrap(cValue);
  const auto operand = llvm::find(op->getOperands(), value);
  if (!value)
    effects->emplace_back(effect);
  else if (operand != op->operand_end())
    effects->emplace_back(effect, &op->getOpOperand(operand.getIndex()));
  else if (auto result = dyn_cast<OpResult>(value))
    effects->emplace_back(effect, result);
  else
    effects->emplace_back(effect, cast<BlockArgument>(value));
}

void attachEffects(detail::InterfaceMap &map, Target target) {
  insertModel<MemoryEffectOpInterface>(map, target).getEffects = [](auto *methods, Operation *op,
                                                                    auto &effects) {
    const Target &to = targetOf<MemoryEffectOpInterface>(methods);
    EffectList list = {op, &effects};
    to.callbacks->getEffects(to.model, wrap(op), addEffect, &list);
  };
}

void attachSpeculatability(detail::InterfaceMap &map, Target target) {
  insertModel<ConditionallySpeculatable>(map, target).getSpeculatability = [](auto *methods,
                                                                              Operation *op) {
    const Target &to = targetOf<ConditionallySpeculatable>(methods);
    return static_cast<Speculation::Speculatability>(
        to.callbacks->getSpeculatability(to.model, wrap(op)));
  };
}

std::array<Target, MlirMaxInferenceModels> inferenceTargets;
size_t numInferenceTargets;

void addTypes(intptr_t count, MlirType *types, void *userData) {
  for (const MlirType type : ArrayRef(types, count))
    static_cast<SmallVectorImpl<Type> *>(userData)->push_back(unwrap(type));
}

LLVM_ATTRIBUTE_NOINLINE LogicalResult infer(size_t slot, MLIRContext *context,
                                            const std::optional<Location> &location,
                                            const ValueRange &operands, DictionaryAttr attributes,
                                            SmallVectorImpl<Type> &types) {
  const Target &to = inferenceTargets[slot];
  const auto values = llvm::map_to_vector(operands, [](Value value) { return wrap(value); });
  return success(to.callbacks->inferReturnTypes(
      to.model, wrap(location.value_or(UnknownLoc::get(context))), values.data(), values.size(),
      wrap(attributes ? attributes : DictionaryAttr::get(context)), addTypes, &types));
}

template <size_t Slot>
LogicalResult inferInSlot(MLIRContext *context, std::optional<Location> location,
                          ValueRange operands, DictionaryAttr attributes, OpaqueProperties,
                          RegionRange, SmallVectorImpl<Type> &types) {
  return infer(Slot, context, location, operands, attributes, types);
}

template <size_t... Slots> auto inferenceIn(size_t slot, std::index_sequence<Slots...>) {
  static constexpr std::array pool = {inferInSlot<Slots>...};
  return pool[slot];
}

void attachInference(OperationName::Impl &record, Target target) {
  auto &model = insertModel<InferTypeOpInterface>(record.getInterfaceMap(), target);
  size_t slot = 0;
  while (slot < numInferenceTargets && inferenceTargets[slot].model != target.model)
    ++slot;
  numInferenceTargets = std::max(numInferenceTargets, slot + 1);
  inferenceTargets[slot] = target;
  // Only the verifier of an op that has the interface as a trait calls the other two methods.
  model.inferReturnTypes = inferenceIn(slot, std::make_index_sequence<MlirMaxInferenceModels>());
}

template <MlirLayoutProperty Property>
uint64_t getLayout(const DataLayoutTypeInterface::Concept *methods, Type type,
                   const DataLayout &layout, DataLayoutEntryListRef) {
  const Target &to = targetOf<DataLayoutTypeInterface>(methods);
  return to.callbacks->getLayout(to.model, Property, wrap(type),
                                 {const_cast<DataLayout *>(&layout)});
}

void attachLayout(detail::InterfaceMap &map, Target target) {
  auto &model = insertModel<DataLayoutTypeInterface>(map, target);
  model.getTypeSizeInBits = [](auto *methods, Type type, auto &layout, auto entries) {
    return llvm::TypeSize::getFixed(
        getLayout<MlirLayoutSizeInBits>(methods, type, layout, entries));
  };
  model.getTypeSize = [](auto *, Type type, auto &layout, auto entries) {
    return detail::getDefaultTypeSize(type, layout, entries);
  };
  model.getABIAlignment = getLayout<MlirLayoutABIAlignment>;
  model.getPreferredAlignment = getLayout<MlirLayoutPreferredAlignment>;
  model.getIndexBitwidth = [](auto *, Type, auto &, auto) { return std::optional<uint64_t>(); };
  model.areCompatible = [](auto *, Type, auto, auto) { return true; };
  model.verifyEntries = [](auto *, Type, auto, Location) { return success(); };
}

LogicalResult verifyEncoding(const VerifiableTensorEncoding::Concept *methods, Attribute encoding,
                             ArrayRef<int64_t> shape, Type elementType,
                             function_ref<InFlightDiagnostic()> emitError) {
  // The parser asks before it objects to the element type.
  if (!elementType || !TensorType::isValidElementType(elementType))
    return success();
  const Target &to = targetOf<VerifiableTensorEncoding>(methods);
  const auto emit = [](MlirStringRef message, void *userData) {
    (*static_cast<function_ref<InFlightDiagnostic()> *>(userData))() << Twine(unwrap(message));
  };
  return success(to.callbacks->verifyEncoding(
      to.model, wrap(encoding), wrap(RankedTensorType::get(shape, elementType)), emit, &emitError));
}
} // namespace

bool mlirContextNameImplements(MlirContext cContext, MlirStringRef cName,
                               MlirModelledInterface interface) {
  MLIRContext *context = unwrap(cContext);
  const StringRef name = unwrap(cName);
  switch (interface) {
  case MlirInterfaceMemoryEffects:
    return OperationName(name, context).hasInterface<MemoryEffectOpInterface>();
  case MlirInterfaceSpeculatable:
    return OperationName(name, context).hasInterface<ConditionallySpeculatable>();
  case MlirInterfaceInferType:
    return OperationName(name, context).hasInterface<InferTypeOpInterface>();
  case MlirInterfaceDataLayoutType:
    return InterfaceMaps::of<AbstractType>(name, context).lookup<DataLayoutTypeInterface>();
  case MlirInterfaceTensorEncoding:
    return InterfaceMaps::of<AbstractAttribute>(name, context).lookup<VerifiableTensorEncoding>();
  }
  return false;
}

void mlirContextAttachModel(MlirContext cContext, MlirStringRef cName,
                            MlirModelledInterface interface, const MlirModelCallbacks *callbacks,
                            void *model) {
  MLIRContext *context = unwrap(cContext);
  const StringRef name = unwrap(cName);
  const Target target = {callbacks, model};
  switch (interface) {
  case MlirInterfaceMemoryEffects:
    attachEffects(recordOf(name, context).getInterfaceMap(), target);
    break;
  case MlirInterfaceSpeculatable:
    attachSpeculatability(recordOf(name, context).getInterfaceMap(), target);
    break;
  case MlirInterfaceInferType:
    attachInference(recordOf(name, context), target);
    break;
  case MlirInterfaceDataLayoutType:
    attachLayout(InterfaceMaps::of<AbstractType>(name, context), target);
    break;
  case MlirInterfaceTensorEncoding:
    insertModel<VerifiableTensorEncoding>(InterfaceMaps::of<AbstractAttribute>(name, context),
                                          target)
        .verifyEncoding = verifyEncoding;
    break;
  }
}

void mlirOperationForEachEffect(MlirOperation op, MlirEffectCallback callback, void *userData) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  cast<MemoryEffectOpInterface>(unwrap(op)).getEffects(effects);
  const auto kinds = effectKinds();
  for (const MemoryEffects::EffectInstance &effect : effects)
    callback(static_cast<MlirEffectKind>(llvm::find(kinds, effect.getEffect()) - kinds.begin()),
             wrap(effect.getValue()), userData);
}

MlirSpeculatability mlirOperationGetSpeculatability(MlirOperation op) {
  return static_cast<MlirSpeculatability>(
      cast<ConditionallySpeculatable>(unwrap(op)).getSpeculatability());
}

uint64_t mlirDataLayoutGetProperty(MlirDataLayout cLayout, MlirLayoutProperty property,
                                   MlirType type) {
  const auto &layout = *static_cast<const DataLayout *>(cLayout.ptr);
  if (property == MlirLayoutSizeInBits)
    return layout.getTypeSizeInBits(unwrap(type)).getKnownMinValue();
  return property == MlirLayoutABIAlignment ? layout.getTypeABIAlignment(unwrap(type))
                                            : layout.getTypePreferredAlignment(unwrap(type));
}

bool mlirOperationIsAView(MlirOperation op) {
  auto view = dyn_cast<ViewLikeOpInterface>(unwrap(op));
  return view && view->getNumOperands() > 0 && view.getViewSource() == view->getOperand(0);
}
