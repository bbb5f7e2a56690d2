#include "Folding.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SmallString.h"

using namespace mlir;

bool mlirOperationFoldToConstants(MlirOperation cOp, const MlirAttribute *cOperands,
                                  MlirAttribute *results) {
  Operation *op = unwrap(cOp);
  SmallVector<Attribute, 4> operands;
  (void)unwrapList(op->getNumOperands(), cOperands, operands);
  SmallVector<OpFoldResult, 2> folded;
  if (failed(op->fold(operands, folded)) || folded.size() != op->getNumResults())
    return false;
  for (auto [index, result] : llvm::enumerate(folded)) {
    auto constant = dyn_cast_if_present<Attribute>(result);
    for (auto [operand, value] : llvm::zip(op->getOperands(), operands))
      if (dyn_cast_if_present<Value>(result) == operand)
        constant = value;
    if (!constant)
      return false;
    results[index] = wrap(constant);
  }
  return true;
}

MlirAttribute mlirValueGetConstant(MlirValue value) {
  Attribute constant;
  matchPattern(unwrap(value), m_Constant(&constant));
  return wrap(constant);
}

bool mlirOperationHasSameHead(MlirOperation cFirst, MlirOperation cSecond) {
  Operation *first = unwrap(cFirst);
  Operation *second = unwrap(cSecond);
  return first->getName() == second->getName() &&
         first->getRawDictionaryAttrs() == second->getRawDictionaryAttrs() &&
         llvm::equal(first->getResultTypes(), second->getResultTypes()) &&
         (first->getPropertiesStorageSize() == 0 ||
          first->getPropertiesAsAttribute() == second->getPropertiesAsAttribute());
}

unsigned mlirScalarTypeGetWidth(MlirType cType) {
  const Type type = unwrap(cType);
  if (auto floatType = dyn_cast<FloatType>(type))
    return APFloat::getSizeInBits(floatType.getFloatSemantics());
  if (auto integerType = dyn_cast<IntegerType>(type))
    return integerType.getWidth();
  return type.isIndex() ? IndexType::kInternalStorageBitWidth : 0;
}

MlirAttribute mlirScalarAttrGet(MlirType type, MlirScalarBits bits) {
  const std::array<uint64_t, 2> words = {static_cast<uint64_t>(bits),
                                         static_cast<uint64_t>(bits >> 64U)};
  const APInt value(mlirScalarTypeGetWidth(type), words);
  if (auto floatType = dyn_cast<FloatType>(unwrap(type)))
    return wrap(FloatAttr::get(floatType, APFloat(floatType.getFloatSemantics(), value)));
  return wrap(IntegerAttr::get(unwrap(type), value));
}

MlirScalarBits mlirScalarAttrGetBits(MlirAttribute attribute) {
  auto number = dyn_cast<FloatAttr>(unwrap(attribute));
  const APInt value =
      number ? number.getValue().bitcastToAPInt() : cast<IntegerAttr>(unwrap(attribute)).getValue();
  const MlirScalarBits high = value.getBitWidth() > 64 ? value.lshr(64).getRawData()[0] : 0;
  return (high << 64U) | value.getRawData()[0];
}

MlirAttribute mlirFloatAttrConvert(MlirAttribute attribute, MlirType type, MlirRounding rounding) {
  static constexpr std::array modes = {APFloat::rmNearestTiesToEven, APFloat::rmTowardNegative,
                                       APFloat::rmTowardPositive, APFloat::rmTowardZero,
                                       APFloat::rmNearestTiesToAway};
  auto floatType = cast<FloatType>(unwrap(type));
  APFloat value = cast<FloatAttr>(unwrap(attribute)).getValue();
  bool losesInformation = false;
  value.convert(floatType.getFloatSemantics(), modes.at(rounding), &losesInformation);
  return wrap(FloatAttr::get(floatType, value));
}

static bool isFloatOf(MlirAttribute attribute, APFloat::fltCategory category) {
  auto number = dyn_cast<FloatAttr>(unwrap(attribute));
  return number && number.getValue().getCategory() == category;
}

bool mlirAttributeIsNaN(MlirAttribute attribute) { return isFloatOf(attribute, APFloat::fcNaN); }

bool mlirAttributeIsInfinity(MlirAttribute attribute) {
  return isFloatOf(attribute, APFloat::fcInfinity);
}

bool mlirAttributeIsFloatZero(MlirAttribute attribute) {
  return isFloatOf(attribute, APFloat::fcZero);
}

void mlirScalarAttrPrintValue(MlirAttribute attribute, MlirStringCallback callback,
                              void *userData) {
  if (auto number = dyn_cast<FloatAttr>(unwrap(attribute))) {
    SmallString<48> digits;
    number.getValue().toString(digits);
    callback(wrap(digits.str()), userData);
    return;
  }
  detail::CallbackOstream stream(callback, userData);
  unwrap(attribute).print(stream, /*elideType=*/true);
}

template <typename FlagsAttr> static bool hasFlag(Attribute attribute, StringRef name) {
  auto flags = dyn_cast_if_present<FlagsAttr>(attribute);
  auto flag = arith::symbolizeEnum<decltype(flags.getValue())>(name);
  return flags && flag && arith::bitEnumContainsAll(flags.getValue(), *flag);
}

bool mlirArithAttrHasFlag(MlirAttribute attribute, MlirStringRef flag) {
  return hasFlag<arith::IntegerOverflowFlagsAttr>(unwrap(attribute), unwrap(flag)) ||
         hasFlag<arith::FastMathFlagsAttr>(unwrap(attribute), unwrap(flag));
}
