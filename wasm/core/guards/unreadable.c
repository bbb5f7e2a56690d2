#include "core/guards/unreadable.h"

#include "capi/Builtin.h"
#include "core/ir/navigation.h"
#include "mlir-c/AffineExpr.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

static bool holdsLeastInteger(MlirAffineExpr expr) {
  // A sum nests to the left, as deep as it is long.
  for (; mlirAffineExprIsABinary(expr); expr = mlirAffineBinaryOpExprGetLHS(expr))
    if (holdsLeastInteger(mlirAffineBinaryOpExprGetRHS(expr)))
      return true;
  return mlirAffineExprIsAConstant(expr) && mlirAffineConstantExprGetValue(expr) == INT64_MIN;
}

bool attributeIsUnreadable(MlirAttribute attribute) {
  if (mlirAttributeIsAAffineMap(attribute)) {
    MlirAffineMap map = mlirAffineMapAttrGetValue(attribute);
    for (intptr_t i = 0; i < mlirAffineMapGetNumResults(map); ++i)
      if (holdsLeastInteger(mlirAffineMapGetResult(map, i)))
        return true;
  } else if (mlirAttributeIsAIntegerSet(attribute)) {
    MlirIntegerSet set = mlirIntegerSetAttrGetValue(attribute);
    for (intptr_t i = 0; i < mlirIntegerSetGetNumConstraints(set); ++i)
      if (holdsLeastInteger(mlirIntegerSetGetConstraint(set, i)))
        return true;
  }
  return mlirAttributeIsADenseElements(attribute) &&
         !mlirShapedTypeHasStaticShape(mlirAttributeGetType(attribute));
}

static bool hasNegativeSize(MlirType type) {
  bool isRanked = mlirTypeIsAShaped(type) && mlirShapedTypeHasRank(type);
  for (intptr_t i = 0; isRanked && i < mlirShapedTypeGetRank(type); ++i)
    if (mlirShapedTypeGetDimSize(type, i) < 0 && !mlirShapedTypeIsDynamicDim(type, i))
      return true;
  return false;
}

static bool hasStrideZero(MlirType type) {
  if (!mlirTypeIsAMemRef(type) || !mlirAttributeIsAStridedLayout(mlirMemRefTypeGetLayout(type)))
    return false;
  MlirAttribute layout = mlirMemRefTypeGetLayout(type);
  for (intptr_t i = 0; i < mlirStridedLayoutAttrGetNumStrides(layout); ++i)
    if (mlirStridedLayoutAttrGetStride(layout, i) == 0)
      return true;
  return false;
}

static bool hasUnreadableMap(MlirOperation op) {
  MlirAttribute attributes = mlirOperationGetAttributeDictionary(op);
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(attributes); ++i) {
    MlirAttribute attribute = mlirDictionaryAttrGetElement(attributes, i).attribute;
    bool printsAsNumber = isNamed(op, "affine.for") && mlirAttributeIsAAffineMap(attribute) &&
                          mlirAffineMapIsSingleConstant(mlirAffineMapAttrGetValue(attribute));
    if (!printsAsNumber && attributeIsUnreadable(attribute))
      return true;
  }
  return false;
}

const char *unreadablePartOf(MlirOperation op) {
  MlirStringRef name = nameOf(op);
  if (stringIs(name, "arith.constant") && attributeIsUnreadable(attributeOf(op, "value")))
    return "elements of an unknown shape";
  if (stringStartsWith(name, "affine.") && hasUnreadableMap(op))
    return "the number -9223372036854775808";
  if (stringStartsWith(name, "tensor.") || stringStartsWith(name, "memref."))
    FOR_RESULTS (result, op) {
      if (hasNegativeSize(mlirValueGetType(result)))
        return "a type of a negative size";
      if (hasStrideZero(mlirValueGetType(result)))
        return "a stride of zero";
    }
  return NULL;
}

static MlirWalkResult stopIfUnreadable(MlirOperation op, void *found) {
  if (!unreadablePartOf(op))
    return MlirWalkResultAdvance;
  *(MlirOperation *)found = op;
  return MlirWalkResultInterrupt;
}

MlirOperation findUnreadable(MlirOperation root) {
  MlirOperation found = NO_OPERATION;
  mlirOperationWalk(root, stopIfUnreadable, &found, MlirWalkPreOrder);
  return found;
}
