#include "Parts.h"

#include "mlir/CAPI/IR.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/PDL/IR/PDLTypes.h"
#include "mlir/IR/ExtensibleDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

void mlirTypeForEachPart(MlirType type, void (*callback)(MlirAttribute, void *), void *userData) {
  const auto give = [&](Attribute part) { callback(wrap(part), userData); };
  if (auto dynamic = dyn_cast<DynamicType>(unwrap(type)))
    llvm::for_each(dynamic.getParams(), give);
  else
    unwrap(type).walkImmediateSubElements(give, [&](Type part) { give(TypeAttr::get(part)); });
}

static SmallVector<Attribute> unwrapParts(const MlirAttribute *parts, size_t count) {
  return llvm::map_to_vector(ArrayRef(parts, count), [](auto part) { return unwrap(part); });
}

/// The cases are the bundled types that restrict their parts.
static Type rebuildChecked(function_ref<InFlightDiagnostic()> emit, Type whole,
                           ArrayRef<Attribute> attributes, ArrayRef<Type> types) {
  MLIRContext *context = whole.getContext();
  const Attribute last = attributes.empty() ? Attribute() : attributes.back();
  return TypeSwitch<Type, Type>(whole)
      .Case([&](ComplexType) { return ComplexType::getChecked(emit, types[0]); })
      .Case([&](VectorType type) {
        return VectorType::getChecked(emit, type.getShape(), types[0], type.getScalableDims());
      })
      .Case([&](RankedTensorType type) {
        return RankedTensorType::getChecked(emit, type.getShape(), types[0], last);
      })
      .Case([&](UnrankedTensorType) { return UnrankedTensorType::getChecked(emit, types[0]); })
      .Case([&](MemRefType type) {
        return MemRefType::getChecked(emit, type.getShape(), types[0], type.getLayout(),
                                      type.getMemorySpace() ? last : Attribute());
      })
      .Case(
          [&](UnrankedMemRefType) { return UnrankedMemRefType::getChecked(emit, types[0], last); })
      .Case([&](LLVM::LLVMArrayType type) {
        return LLVM::LLVMArrayType::getChecked(emit, types[0], type.getNumElements());
      })
      .Case([&](LLVM::LLVMFixedVectorType type) {
        return LLVM::LLVMFixedVectorType::getChecked(emit, types[0], type.getNumElements());
      })
      .Case([&](LLVM::LLVMScalableVectorType type) {
        return LLVM::LLVMScalableVectorType::getChecked(emit, types[0], type.getMinNumElements());
      })
      .Case([&](LLVM::LLVMFunctionType type) {
        return LLVM::LLVMFunctionType::getChecked(emit, types[0], types.drop_front(),
                                                  type.isVarArg());
      })
      .Case([&](LLVM::LLVMStructType type) {
        return LLVM::LLVMStructType::getLiteralChecked(emit, context, types, type.isPacked());
      })
      .Case([&](pdl::RangeType) {
        return succeeded(pdl::RangeType::verify(emit, types[0])) ? pdl::RangeType::get(types[0])
                                                                 : Type();
      })
      .Default([&](Type) { return whole.replaceImmediateSubElements(attributes, types); });
}

MlirType mlirTypeWithPartsChecked(MlirLocation location, MlirType type,
                                  const MlirAttribute *parts) {
  const auto emit = [&] { return emitError(unwrap(location)); };
  if (auto dynamic = dyn_cast<DynamicType>(unwrap(type)))
    return wrap(DynamicType::getChecked(emit, dynamic.getTypeDef(),
                                        unwrapParts(parts, dynamic.getParams().size())));
  SmallVector<Attribute> attributes;
  SmallVector<Type> types;
  unwrap(type).walkImmediateSubElements(
      [&](Attribute) { attributes.push_back(unwrap(*parts++)); },
      [&](Type) { types.push_back(cast<TypeAttr>(unwrap(*parts++)).getValue()); });
  return wrap(rebuildChecked(emit, unwrap(type), attributes, types));
}

MlirAttribute mlirDynamicAttrWithParametersChecked(MlirLocation location, MlirAttribute attribute,
                                                   const MlirAttribute *parts) {
  auto dynamic = cast<DynamicAttr>(unwrap(attribute));
  return wrap(DynamicAttr::getChecked([&] { return emitError(unwrap(location)); },
                                      dynamic.getAttrDef(),
                                      unwrapParts(parts, dynamic.getParams().size())));
}

static Attribute convertNumber(Attribute number, Type type) {
  auto real = dyn_cast<FloatAttr>(number);
  if (real && isa<FloatType>(type)) {
    APFloat value = real.getValue();
    bool isRounded = false;
    value.convert(cast<FloatType>(type).getFloatSemantics(), APFloat::rmNearestTiesToEven,
                  &isRounded);
    return FloatAttr::get(type, value);
  }
  auto integer = dyn_cast<IntegerAttr>(number);
  if (!integer || !type.isIntOrIndex())
    return {};
  const unsigned width =
      type.isIndex() ? IndexType::kInternalStorageBitWidth : type.getIntOrFloatBitWidth();
  const APInt value = integer.getValue();
  if (width == 0 || value.getBitWidth() == 0)
    return {};
  const bool isNegative = value.isNegative() && !integer.getType().isUnsignedInteger() &&
                          !integer.getType().isSignlessInteger(1);
  const bool fits = isNegative ? value.isSignedIntN(width) && !type.isUnsignedInteger()
                               : value.getActiveBits() + (type.isSignedInteger() ? 1 : 0) <= width;
  if (!fits)
    return {};
  return IntegerAttr::get(type, isNegative ? value.sextOrTrunc(width) : value.zextOrTrunc(width));
}

MlirAttribute mlirAttributeConvertNumbers(MlirAttribute attribute, MlirType type) {
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(unwrap(attribute));
  if (!dense)
    return wrap(convertNumber(unwrap(attribute), unwrap(type)));
  auto shaped = dyn_cast<ShapedType>(unwrap(type));
  if (!shaped || !shaped.hasStaticShape() || shaped.getShape() != dense.getType().getShape() ||
      !shaped.getElementType().isIntOrIndexOrFloat())
    return wrap(Attribute());
  SmallVector<Attribute> elements;
  for (const Attribute element : dense.getValues<Attribute>()) {
    elements.push_back(convertNumber(element, shaped.getElementType()));
    if (!elements.back())
      return wrap(Attribute());
    if (dense.isSplat())
      break;
  }
  return wrap(DenseElementsAttr::get(shaped, elements));
}

MlirAttribute mlirUnregisteredOperationGetProperties(MlirOperation op) {
  return wrap(unwrap(op)->isRegistered() ? Attribute() : unwrap(op)->getPropertiesAsAttribute());
}

void mlirUnregisteredOperationSetProperties(MlirOperation op, MlirAttribute properties) {
  *unwrap(op)->getPropertiesStorage().as<Attribute *>() = unwrap(properties);
}
