#include "core/evaluation/scalar_ops.h"

#include "core/evaluation/fast_math.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

typedef enum Rule {
  RulePlain,
  RulePoison,
  RuleSelect,
  RuleAdd,
  RuleSubtract,
  RuleMultiply,
  RuleShiftLeft,
  RuleShiftRight,
  RuleDivide,
  RuleDivideSigned,
  RuleIntegerPower,
  RuleFloatToInteger,
  RuleMinMaxNumber,
  RuleBitcast,
  RuleCopySign,
} Rule;

static const struct {
  const char *name;
  Rule rule;
} rules[] = {
    {"ub.poison", RulePoison},
    {"arith.select", RuleSelect},
    {"arith.addi", RuleAdd},
    {"arith.subi", RuleSubtract},
    {"arith.muli", RuleMultiply},
    {"arith.shli", RuleShiftLeft},
    {"arith.shrsi", RuleShiftRight},
    {"arith.shrui", RuleShiftRight},
    {"arith.divui", RuleDivide},
    {"arith.ceildivui", RuleDivide},
    {"arith.remui", RuleDivide},
    {"arith.remsi", RuleDivide},
    {"arith.divsi", RuleDivideSigned},
    {"arith.ceildivsi", RuleDivideSigned},
    {"arith.floordivsi", RuleDivideSigned},
    {"math.ipowi", RuleIntegerPower},
    {"arith.fptosi", RuleFloatToInteger},
    {"arith.fptoui", RuleFloatToInteger},
    {"arith.maxnumf", RuleMinMaxNumber},
    {"arith.minnumf", RuleMinMaxNumber},
    {"arith.bitcast", RuleBitcast},
    {"math.copysign", RuleCopySign},
};

__int128 signedValueOf(Scalar integer) {
  unsigned unused = MAX_SCALAR_WIDTH - widthOf(integer);
  return (__int128)(mlirScalarAttrGetBits(integer) << unused) >> unused;
}

/// Any op may carry an attribute of this name, but it means something only to these.
static bool hasOverflowFlag(MlirOperation op, Rule rule, const char *flag) {
  return (rule == RuleAdd || rule == RuleSubtract || rule == RuleMultiply ||
          rule == RuleShiftLeft) &&
         mlirArithAttrHasFlag(attributeOf(op, "overflowFlags"), stringRef(flag));
}

static bool isSupported(MlirOperation op) {
  bool isScalar = true;
  FOR_OPERANDS (operand, op)
    isScalar &= isScalarType(mlirValueGetType(operand));
  FOR_RESULTS (result, op)
    isScalar &= isScalarType(mlirValueGetType(result));
  // `math.fma`, `math.rsqrt` and a few more have no folder, and are found out when they are asked.
  return isScalar && (stringStartsWith(nameOf(op), "arith.") ||
                      stringStartsWith(nameOf(op), "math.") || isNamed(op, "ub.poison"));
}

ScalarOp scalarOpPrepare(MlirOperation op, MlirBlock scratch) {
  if (!isSupported(op))
    return (ScalarOp){0};
  Rule rule = RulePlain;
  for (size_t i = 0; i < sizeof rules / sizeof *rules; ++i)
    if (isNamed(op, rules[i].name))
      rule = rules[i].rule;
  ScalarOp prepared = {
      .standIn = mlirOperationClone(op),
      .rule = rule,
      .mend = folderMendFor(op),
      .noSignedWrap = hasOverflowFlag(op, rule, "nsw"),
      .noUnsignedWrap = hasOverflowFlag(op, rule, "nuw"),
      .fastMathFlags = fastMathFlagsOf(op),
  };

  mlirBlockAppendOwnedOperation(scratch, prepared.standIn);
  FOR_OPERANDS (operand, op)
    mlirOperationSetOperand(
        prepared.standIn, operandIndex,
        mlirBlockAddArgument(scratch, mlirValueGetType(operand), mlirOperationGetLocation(op)));
  return prepared;
}

/// Whether `result`, as the folder wrapped it, is not the exact result of the operation.
#define WRAPS(rule, Number, read, operands, result) \
  ({ \
    Number left = read((operands)[0]); \
    Number right = read((operands)[1]); \
    Number exact = 0; \
    (rule) == RuleShiftLeft \
        ? read(result) >> (unsigned)mlirScalarAttrGetBits((operands)[1]) != left \
        : ((rule) == RuleAdd        ? __builtin_add_overflow(left, right, &exact) \
           : (rule) == RuleSubtract ? __builtin_sub_overflow(left, right, &exact) \
                                    : __builtin_mul_overflow(left, right, &exact)) || \
              exact != read(result); \
  })

static bool breaksFloatFlags(const ScalarOp *op, Scalar value) {
  return ((op->fastMathFlags & FastNoNaNs) && mlirAttributeIsNaN(value)) ||
         ((op->fastMathFlags & FastNoInfinities) && mlirAttributeIsInfinity(value));
}

static bool breaksFlags(const ScalarOp *op, const Scalar *operands, Scalar result) {
  return breaksFloatFlags(op, result) ||
         (op->noSignedWrap && WRAPS(op->rule, __int128, signedValueOf, operands, result)) ||
         (op->noUnsignedWrap &&
          WRAPS(op->rule, MlirScalarBits, mlirScalarAttrGetBits, operands, result));
}

static bool isUndefined(const ScalarOp *op, const Scalar *operands) {
  // A negative power of zero is a division by zero.
  if (op->rule == RuleIntegerPower)
    return (!operands[0].ptr || mlirScalarAttrGetBits(operands[0]) == 0) &&
           (!operands[1].ptr || signedValueOf(operands[1]) < 0);
  if (op->rule != RuleDivide && op->rule != RuleDivideSigned)
    return false;
  // Poison may stand for any value, the worst included.
  if (!operands[1].ptr || mlirScalarAttrGetBits(operands[1]) == 0)
    return true;
  MlirScalarBits least = (MlirScalarBits)1 << (widthOf(operands[1]) - 1);
  return op->rule == RuleDivideSigned && signedValueOf(operands[1]) == -1 &&
         (!operands[0].ptr || mlirScalarAttrGetBits(operands[0]) == least);
}

static bool hasPoisonousOperands(const ScalarOp *op, const Scalar *operands, intptr_t count) {
  for (intptr_t i = 0; i < count; ++i)
    if (!operands[i].ptr || breaksFloatFlags(op, operands[i]))
      return true;
  bool isShift = op->rule == RuleShiftLeft || op->rule == RuleShiftRight;
  return op->rule == RulePoison ||
         (isShift && mlirScalarAttrGetBits(operands[1]) >= widthOf(operands[1]));
}

/// A tf32 has 19 bits in a width of 32, and an f80 has encodings that are not kept as they are.
static bool bitsSurviveCast(const ScalarOp *op, Scalar operand) {
  MlirType type = mlirValueGetType(mlirOperationGetResult(op->standIn, 0));
  MlirScalarBits bits = mlirScalarAttrGetBits(operand);
  if (mlirScalarTypeGetWidth(type) != widthOf(operand))
    return false;
  Scalar cast = mlirScalarAttrGet(type, bits);
  return mlirAttributeIsNaN(cast) || mlirScalarAttrGetBits(cast) == bits;
}

/// The folders of `maxnumf` and `minnumf` contradict their documentation for NaN, and either zero
/// is right for two zeros. The sign and the payload of a NaN are not specified.
static bool isUnspecified(const ScalarOp *op, const Scalar *operands) {
  if (op->rule == RuleBitcast)
    return mlirAttributeIsNaN(operands[0]) || !bitsSurviveCast(op, operands[0]);
  if (op->rule == RuleCopySign)
    return mlirAttributeIsNaN(operands[1]);
  return op->rule == RuleMinMaxNumber &&
         (mlirAttributeIsNaN(operands[0]) || mlirAttributeIsNaN(operands[1]) ||
          (mlirAttributeIsFloatZero(operands[0]) && mlirAttributeIsFloatZero(operands[1]) &&
           operands[0].ptr != operands[1].ptr));
}

static bool fold(const ScalarOp *op, const Scalar *given, intptr_t count, Scalar *results) {
  Scalar operands[MAX_SCALAR_OPERANDS];
  memcpy(operands, given, count * sizeof(Scalar));
  if (op->mend)
    results[0] = op->mend(op->standIn, operands);
  return results[0].ptr || mlirOperationFoldToConstants(op->standIn, operands, results);
}

Outcome scalarOpApply(const ScalarOp *op, const Scalar *operands, Scalar *results) {
  if (!op->standIn.ptr)
    return Unsupported;
  intptr_t count = mlirOperationGetNumOperands(op->standIn);
  for (int i = 0; i < MAX_SCALAR_RESULTS; ++i)
    results[i] = POISON;
  if (isUndefined(op, operands))
    return Undefined;
  // Poison in the operand that is not chosen does no harm.
  if (op->rule == RuleSelect && operands[0].ptr) {
    results[0] = operands[mlirScalarAttrGetBits(operands[0]) ? 1 : 2];
    return Evaluated;
  }
  if (hasPoisonousOperands(op, operands, count))
    return Evaluated;
  if (isUnspecified(op, operands))
    return Unspecified;
  // A conversion's folder declines exactly where the integer cannot hold the float.
  if (!fold(op, operands, count, results))
    return op->rule == RuleFloatToInteger ? Evaluated : Unanswered;
  if (breaksFlags(op, operands, results[0]))
    results[0] = POISON;
  return Evaluated;
}
