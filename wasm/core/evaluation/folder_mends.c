#include "core/evaluation/folder_mends.h"

#include "core/evaluation/scalar_ops.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"

#include <math.h>

static const Scalar askFolder = {NULL};

static MlirType resultTypeOf(MlirOperation op) {
  return mlirValueGetType(mlirOperationGetResult(op, 0));
}

static Scalar floatResult(MlirOperation op, double number) {
  return mlirFloatAttrDoubleGet(theContext, resultTypeOf(op), number);
}

static bool hasSign(Scalar number) {
  return (mlirScalarAttrGetBits(number) >> (widthOf(number) - 1)) != 0;
}

/// The folder gives NaN for two zeros, where C goes by their signs.
static Scalar mendAtan2(MlirOperation op, Scalar *operands) {
  if (mlirAttributeIsFloatZero(operands[0]) && mlirAttributeIsFloatZero(operands[1]))
    operands[1] = floatResult(op, hasSign(operands[1]) ? -1 : 1);
  return askFolder;
}

/// The folders of roots and logarithms decline whatever has a sign, -0 included.
static Scalar mendSquareRoot(MlirOperation op, Scalar *operands) {
  if (!hasSign(operands[0]))
    return askFolder;
  return mlirAttributeIsFloatZero(operands[0]) ? operands[0] : floatResult(op, NAN);
}

static Scalar mendLogarithm(MlirOperation op, Scalar *operands) {
  if (!hasSign(operands[0]))
    return askFolder;
  return floatResult(op, mlirAttributeIsFloatZero(operands[0]) ? -INFINITY : NAN);
}

static Scalar mendLogarithmOfSuccessor(MlirOperation op, Scalar *operands) {
  return mlirFloatAttrGetValueDouble(operands[0]) >= -1 ? askFolder : floatResult(op, NAN);
}

/// The folders decline to round.
static Scalar mendFloatConversion(MlirOperation op, Scalar *operands) {
  MlirAttribute mode = attributeOf(op, "roundingmode");
  bool hasMode = mode.ptr && isNamed(op, "arith.truncf");
  return mlirFloatAttrConvert(operands[0], resultTypeOf(op),
                              hasMode ? (MlirRounding)mlirIntegerAttrGetValueInt(mode)
                                      : MlirRoundingToNearestEven);
}

/// The folder negates its operands, and so declines the least integer.
static Scalar mendCeilingDivision(MlirOperation op, Scalar *operands) {
  __int128 dividend = signedValueOf(operands[0]);
  __int128 divisor = signedValueOf(operands[1]);
  bool roundsUp = dividend % divisor != 0 && (dividend < 0) == (divisor < 0);
  return mlirScalarAttrGet(resultTypeOf(op), (dividend / divisor) + roundsUp);
}

static const struct {
  const char *name;
  FolderMend mend;
} mends[] = {
    {"math.atan2", mendAtan2},
    {"math.sqrt", mendSquareRoot},
    {"math.log", mendLogarithm},
    {"math.log2", mendLogarithm},
    {"math.log10", mendLogarithm},
    {"math.log1p", mendLogarithmOfSuccessor},
    {"arith.truncf", mendFloatConversion},
    {"arith.extf", mendFloatConversion},
    {"arith.ceildivsi", mendCeilingDivision},
};

FolderMend folderMendFor(MlirOperation op) {
  for (size_t i = 0; i < sizeof mends / sizeof *mends; ++i)
    if (isNamed(op, mends[i].name))
      return mends[i].mend;
  return NULL;
}
