#include "core/checking/scalar_ops.h"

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
  RuleFloatToInteger,
  RuleMinMaxNumber,
  RuleReadsFloatBits,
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
    {"arith.fptosi", RuleFloatToInteger},
    {"arith.fptoui", RuleFloatToInteger},
    {"arith.maxnumf", RuleMinMaxNumber},
    {"arith.minnumf", RuleMinMaxNumber},
    {"arith.bitcast", RuleReadsFloatBits},
    {"math.copysign", RuleReadsFloatBits},
};

static unsigned widthOf(Scalar value) {
  return mlirScalarTypeGetWidth(mlirAttributeGetType(value));
}

__int128 signedValueOf(Scalar integer) {
  unsigned unused = MAX_SCALAR_WIDTH - widthOf(integer);
  return (__int128)(mlirScalarAttrGetBits(integer) << unused) >> unused;
}

static bool hasFlag(MlirOperation op, const char *attributeName, const char *flag) {
  MlirAttribute flags = attributeOf(op, attributeName);
  if (!flags.ptr)
    return false;
  Text text = {0};
  textFormat(&text, "%A", flags);
  bool found = stringContains(textRef(&text), flag);
  free(text.data);
  return found;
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
  bool isFast = hasFlag(op, "fastmath", "<fast>");
  ScalarOp prepared = {
      .standIn = mlirOperationClone(op),
      .noSignedWrap = hasFlag(op, "overflowFlags", "nsw"),
      .noUnsignedWrap = hasFlag(op, "overflowFlags", "nuw"),
      .noNaNs = isFast || hasFlag(op, "fastmath", "nnan"),
      .noInfinities = isFast || hasFlag(op, "fastmath", "ninf"),
      .isLoose = isFast,
  };
  static const char *const looseFlags[] = {"reassoc", "nsz", "arcp", "contract", "afn"};
  for (size_t i = 0; i < sizeof looseFlags / sizeof *looseFlags; ++i)
    prepared.isLoose |= hasFlag(op, "fastmath", looseFlags[i]);
  for (size_t i = 0; i < sizeof rules / sizeof *rules; ++i)
    if (isNamed(op, rules[i].name))
      prepared.rule = rules[i].rule;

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
  return (op->noNaNs && mlirAttributeIsNaN(value)) ||
         (op->noInfinities && mlirAttributeIsInfinity(value));
}

static bool breaksFlags(const ScalarOp *op, const Scalar *operands, Scalar result) {
  return breaksFloatFlags(op, result) ||
         (op->noSignedWrap && WRAPS(op->rule, __int128, signedValueOf, operands, result)) ||
         (op->noUnsignedWrap &&
          WRAPS(op->rule, MlirScalarBits, mlirScalarAttrGetBits, operands, result));
}

static bool isUndefined(const ScalarOp *op, const Scalar *operands) {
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

/// The folders of `maxnumf` and `minnumf` contradict their documentation for NaN, and either zero
/// is right for two zeros. The sign and the payload of a NaN are not specified.
static bool folderIsUndependable(const ScalarOp *op, const Scalar *operands, intptr_t count) {
  if (op->rule == RuleReadsFloatBits)
    return mlirAttributeIsNaN(operands[count - 1]);
  return op->rule == RuleMinMaxNumber &&
         (mlirAttributeIsNaN(operands[0]) || mlirAttributeIsNaN(operands[1]) ||
          (mlirAttributeIsFloatZero(operands[0]) && mlirAttributeIsFloatZero(operands[1]) &&
           operands[0].ptr != operands[1].ptr));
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
  if (folderIsUndependable(op, operands, count))
    return Unanswered;
  // A conversion's folder declines exactly where the integer cannot hold the float.
  if (!mlirOperationFoldToConstants(op->standIn, operands, results))
    return op->rule == RuleFloatToInteger ? Evaluated : Unanswered;
  if (breaksFlags(op, operands, results[0]))
    results[0] = POISON;
  return Evaluated;
}
