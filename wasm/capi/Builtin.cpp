#include "Builtin.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/IntegerSet.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/ExtensibleDialect.h"

using namespace mlir;

static auto errorAt(MlirLocation location) {
  return [location] { return emitError(unwrap(location)); };
}

static MLIRContext *contextOf(MlirLocation location) { return unwrap(location).getContext(); }

MlirType mlirComplexTypeGetChecked(MlirLocation location, MlirType element) {
  return wrap(ComplexType::getChecked(errorAt(location), unwrap(element)));
}

MlirType mlirOpaqueTypeGetChecked(MlirLocation location, MlirStringRef dialect,
                                  MlirStringRef data) {
  auto name = StringAttr::get(contextOf(location), unwrap(dialect));
  return wrap(OpaqueType::getChecked(errorAt(location), name, unwrap(data)));
}

MlirAttribute mlirOpaqueAttrGetChecked(MlirLocation location, MlirStringRef dialect,
                                       MlirStringRef data, MlirType type) {
  auto name = StringAttr::get(contextOf(location), unwrap(dialect));
  return wrap(OpaqueAttr::getChecked(errorAt(location), name, unwrap(data), unwrap(type)));
}

MlirAttribute mlirStridedLayoutAttrGetChecked(MlirLocation location, int64_t offset,
                                              size_t numStrides, const int64_t *strides) {
  const ArrayRef<int64_t> list(strides, numStrides);
  if (failed(StridedLayoutAttr::verify(errorAt(location), offset, list)))
    return {nullptr};
  return wrap(StridedLayoutAttr::get(contextOf(location), offset, list));
}

MlirAttribute mlirDenseArrayAttrGetChecked(MlirLocation location, MlirType element, int64_t count,
                                           MlirStringRef stored) {
  const ArrayRef<char> bytes(stored.data, stored.length);
  if (failed(DenseArrayAttr::verify(errorAt(location), unwrap(element), count, bytes)))
    return {nullptr};
  return wrap(DenseArrayAttr::get(contextOf(location), unwrap(element), count, bytes));
}

MlirType mlirDenseArrayAttrGetElementType(MlirAttribute array) {
  return wrap(cast<DenseArrayAttr>(unwrap(array)).getElementType());
}

bool mlirAttributeGetStoredBytes(MlirAttribute attribute, MlirStringRef *stored) {
  ArrayRef<char> bytes;
  if (auto array = dyn_cast<DenseArrayAttr>(unwrap(attribute)))
    bytes = array.getRawData();
  else if (auto elements = dyn_cast<DenseIntOrFPElementsAttr>(unwrap(attribute)))
    bytes = elements.getRawData();
  else if (isa<DenseStringElementsAttr>(unwrap(attribute)))
    bytes = {};
  else if (auto *blob = cast<DenseResourceElementsAttr>(unwrap(attribute)).getRawHandle().getBlob())
    bytes = blob->getData();
  else
    return false;
  *stored = mlirStringRefCreate(bytes.data(), bytes.size());
  return true;
}

void mlirFloatTypeEncode(MlirType type, double value, uint8_t *stored) {
  auto floatType = cast<FloatType>(unwrap(type));
  APFloat number(value);
  bool losesInfo = false;
  number.convert(floatType.getFloatSemantics(), APFloat::rmNearestTiesToEven, &losesInfo);
  const unsigned width = floatType.getWidth();
  llvm::StoreIntToMemory(number.bitcastToAPInt().zext(width), stored, width / 8);
}

double mlirFloatTypeDecode(MlirType type, const uint8_t *stored) {
  auto floatType = cast<FloatType>(unwrap(type));
  const llvm::fltSemantics &semantics = floatType.getFloatSemantics();
  APInt bits(floatType.getWidth(), 0);
  llvm::LoadIntFromMemory(bits, stored, floatType.getWidth() / 8);
  return FloatAttr::getValueAsDouble(
      APFloat(semantics, bits.trunc(APFloat::getSizeInBits(semantics))));
}

MlirAttribute mlirIntegerSetAttrGet(MlirIntegerSet set) {
  return wrap(IntegerSetAttr::get(unwrap(set)));
}

MlirIntegerSet mlirIntegerSetAttrGetValue(MlirAttribute attribute) {
  return wrap(cast<IntegerSetAttr>(unwrap(attribute)).getValue());
}

bool mlirTypeIsADynamic(MlirType type) { return isa<DynamicType>(unwrap(type)); }

bool mlirAttributeIsADynamic(MlirAttribute attribute) {
  return isa<DynamicAttr>(unwrap(attribute));
}

static const MlirAttribute *wrapParameters(ArrayRef<Attribute> parameters, size_t *count) {
  static_assert(sizeof(Attribute) == sizeof(MlirAttribute));
  *count = parameters.size();
  return reinterpret_cast<const MlirAttribute *>(parameters.data());
}

const MlirAttribute *mlirDynamicTypeGetParameters(MlirType type, size_t *count) {
  return wrapParameters(cast<DynamicType>(unwrap(type)).getParams(), count);
}

const MlirAttribute *mlirDynamicAttrGetParameters(MlirAttribute attribute, size_t *count) {
  return wrapParameters(cast<DynamicAttr>(unwrap(attribute)).getParams(), count);
}

int64_t mlirIntegerAttrGetBits(MlirAttribute attr) {
  return static_cast<int64_t>(cast<IntegerAttr>(unwrap(attr)).getValue().getZExtValue());
}
