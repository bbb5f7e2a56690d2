// Arithmetic on floats. It is done on doubles, which have so many more bits than a narrower float
// that rounding twice does no harm.

#include "core/machine/lanes.h"

#include "capi/Running.h"
#include "core/ir/navigation.h"
#include "core/machine/libm.h"

#include <math.h>

/// For each `LLVM::FCmpPredicate`, the relations for which it holds.
enum { IsEqual = 1, IsMore = 2, IsLess = 4, IsUnordered = 8 };
static const uint8_t relationsOf[] = {0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14, 8, 15};

static Bits signOf(const Form *form) { return (Bits)1 << (form->width - 1); }

/// The bits of `llvm.is.fpclass`, from signalling NaN, through negative infinity, to positive.
static unsigned classOf(const Form *form, Bits bits) {
  double number = numberOf(form, bits);
  Bits exponent = bitsOfDouble(form, INFINITY);
  if (isnan(number))
    return bits & ((exponent & -exponent) >> 1U) ? 2 : 1;
  unsigned magnitude = isinf(number) ? 3 : bits & exponent ? 2 : number != 0;
  return 1U << (signbit(number) ? 5 - magnitude : 6 + magnitude);
}

static Bits toInteger(Lane *lane, double number) {
  unsigned width = lane->instruction->to->width;
  bool isSigned = lane->opcode == OpFloatToSigned;
  double end = ldexp(1, (int)width - isSigned);
  number = trunc(number);
  lane->isPoison = !(number < end && number >= (isSigned ? -end : 0));
  if (lane->isPoison)
    return (Bits)1 << (width - 1);
  return isSigned ? (Bits)(SignedBits)number : (Bits)number;
}

static Bits fromInteger(const Lane *lane) {
  const Form *to = lane->instruction->to;
  SignedBits number = signedOf(lane->instruction->from, lane->a);
  bool isSigned = lane->opcode == OpSignedToFloat;
  if (to->width == 32)
    return bitsOfDouble(to, isSigned ? (float)number : (float)lane->a);
  return bitsOfDouble(to, isSigned ? (double)number : (double)lane->a);
}

static Bits roundAsTold(Lane *lane) {
  // In the order of `LLVM::RoundingMode`.
  static const MlirRounding modes[8] = {MlirRoundingTowardZero, MlirRoundingToNearestEven,
                                        MlirRoundingUpward, MlirRoundingDownward,
                                        MlirRoundingToNearestAway};
  const Instruction *instruction = lane->instruction;
  return mlirScalarAttrGetBits(mlirFloatAttrConvert(
      mlirScalarAttrGet(instruction->from->type, lane->a), instruction->to->type,
      modes[(instruction->flags >> PREDICATE_SHIFT) % 8]));
}

static double computeNumber(const Lane *lane, double a, double b) {
  const Instruction *instruction = lane->instruction;
  const MathFunction *function = instruction->extra;
  switch (lane->opcode) {
  case OpFAdd:
    return a + b;
  case OpFSub:
    return a - b;
  case OpFMul:
    return a * b;
  case OpFDiv:
    return a / b;
  case OpFRem:
    return fmod(a, b);
  case OpFma: {
    double c = numberOf(instruction->from, lane->c);
    return instruction->from->width == 32 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
  }
  case OpMaxNum:
    return fmax(a, b);
  case OpMinNum:
    return fmin(a, b);
  case OpMaximum:
    return isnan(a) || isnan(b) ? a + b : fmax(a, b);
  case OpMinimum:
    return isnan(a) || isnan(b) ? a + b : fmin(a, b);
  case OpPowI:
    return pow(a, (double)signedOf(leafAt(instruction->operands[1].form, 0), lane->b));
  case OpLibm:
    return function->ofOne ? function->ofOne(a) : function->ofTwo(a, b);
  default:
    return a;
  }
}

static bool breaksFlags(unsigned flags, double number) {
  return ((flags & NoNaNs) && isnan(number)) || ((flags & NoInfinities) && isinf(number));
}

Bits computeFloat(Lane *lane) {
  const Instruction *instruction = lane->instruction;
  const Form *form = instruction->from;
  if (lane->opcode == OpSignedToFloat || lane->opcode == OpUnsignedToFloat)
    return fromInteger(lane);
  double a = numberOf(form, lane->a);
  double b = lane->opcode == OpPowI ? 0 : numberOf(form, lane->b);
  unsigned flags = instruction->flags;
  lane->isPoison = breaksFlags(flags, a) || breaksFlags(flags, b);
  switch (lane->opcode) {
  case OpFNeg:
    return lane->a ^ signOf(form);
  case OpFAbs:
    return lane->a & ~signOf(form);
  case OpCopySign:
    return (lane->a & ~signOf(form)) | (lane->b & signOf(form));
  case OpFCompare:
    return (relationsOf[flags >> PREDICATE_SHIFT] & (a == b  ? IsEqual
                                                     : a > b ? IsMore
                                                     : a < b ? IsLess
                                                             : IsUnordered)) != 0;
  case OpIsClass:
    return ((flags >> PREDICATE_SHIFT) & classOf(form, lane->a)) != 0;
  case OpRoundAsTold:
    return roundAsTold(lane);
  case OpFloatToSigned:
  case OpFloatToUnsigned:
    return toInteger(lane, a);
  default: {
    Bits bits = bitsOfDouble(instruction->to, computeNumber(lane, a, b));
    lane->isPoison |=
        (flags & (NoNaNs | NoInfinities)) && breaksFlags(flags, numberOf(instruction->to, bits));
    return bits;
  }
  }
}

/// What the innermost loops are made of: one f32 or f64, and no flag that makes poison.
#define QUICK_HANDLER(name, Float, Word, operator) \
  static void name(Machine *machine, Instruction *instruction, Cell *registers) { \
    (void)machine; \
    const Cell *a = &registers[instruction->a]; \
    const Cell *b = &registers[instruction->b]; \
    union { \
      Word word; \
      Float number; \
    } first = {a->low}, second = {b->low}; \
    first.number = first.number operator second.number; \
    registers[instruction->result] = \
        (Cell){.low = first.word, .flaw = a->flaw ? a->flaw : b->flaw}; \
  }

QUICK_HANDLER(runAddSingles, float, uint32_t, +)
QUICK_HANDLER(runAddDoubles, double, uint64_t, +)
QUICK_HANDLER(runMulSingles, float, uint32_t, *)
QUICK_HANDLER(runMulDoubles, double, uint64_t, *)

static bool prepareFloat(Image *image, Instruction *instruction) {
  MlirOperation op = instruction->op;
  Opcode opcode = instruction->detail;
  instruction->flags = mlirLLVMOpGetFastmathFlags(op) & (NoNaNs | NoInfinities);
  const char *predicate = opcode == OpFCompare      ? "predicate"
                          : opcode == OpIsClass     ? "bit"
                          : opcode == OpRoundAsTold ? "roundingmode"
                                                    : NULL;
  if (predicate)
    instruction->flags |= integerAttribute(op, predicate) << PREDICATE_SHIFT;
  if (opcode == OpLibm)
    instruction->extra = mathFunctionNamed(nameOf(op));
  if (!prepareLanes(image, instruction))
    return false;
  unsigned width = instruction->to->width;
  if (instruction->resultCells == 1 && instruction->flags == 0 && width >= 32 &&
      (opcode == OpFAdd || opcode == OpFMul)) {
    instruction->cost = 1;
    instruction->run = opcode == OpFAdd ? (width == 32 ? runAddSingles : runAddDoubles)
                                        : (width == 32 ? runMulSingles : runMulDoubles);
  }
  bool takesInteger = opcode == OpSignedToFloat || opcode == OpUnsignedToFloat;
  return instruction->from->kind == (takesInteger ? FormInteger : FormFloat);
}

#define LANES(name, opcode) {name, runLanes, prepareFloat, opcode}
#define INTRINSIC(name) LANES("llvm.intr." #name, OpLibm)
/// These have no intrinsic, and `convert-math-to-libm` fails beside ops that have no function.
#define MATH(name) LANES("math." #name, OpLibm)

const OpRule floatRules[] = {
    LANES("llvm.fadd", OpFAdd),
    LANES("llvm.fsub", OpFSub),
    LANES("llvm.fmul", OpFMul),
    LANES("llvm.fdiv", OpFDiv),
    LANES("llvm.frem", OpFRem),
    LANES("llvm.fneg", OpFNeg),
    LANES("llvm.fcmp", OpFCompare),
    LANES("llvm.fpext", OpFloatToFloat),
    LANES("llvm.fptrunc", OpFloatToFloat),
    LANES("llvm.sitofp", OpSignedToFloat),
    LANES("llvm.uitofp", OpUnsignedToFloat),
    LANES("llvm.fptosi", OpFloatToSigned),
    LANES("llvm.fptoui", OpFloatToUnsigned),
    LANES("llvm.intr.fabs", OpFAbs),
    LANES("llvm.intr.copysign", OpCopySign),
    LANES("llvm.intr.fma", OpFma),
    LANES("llvm.intr.fmuladd", OpFma),
    LANES("llvm.intr.maxnum", OpMaxNum),
    LANES("llvm.intr.minnum", OpMinNum),
    LANES("llvm.intr.maximum", OpMaximum),
    LANES("llvm.intr.minimum", OpMinimum),
    LANES("llvm.intr.powi", OpPowI),
    LANES("llvm.intr.is.fpclass", OpIsClass),
    LANES("llvm.intr.experimental.constrained.fptrunc", OpRoundAsTold),
    INTRINSIC(ceil),
    INTRINSIC(cos),
    INTRINSIC(exp),
    INTRINSIC(exp2),
    INTRINSIC(floor),
    INTRINSIC(log),
    INTRINSIC(log10),
    INTRINSIC(log2),
    INTRINSIC(nearbyint),
    INTRINSIC(pow),
    INTRINSIC(rint),
    INTRINSIC(round),
    INTRINSIC(roundeven),
    INTRINSIC(sin),
    INTRINSIC(sqrt),
    INTRINSIC(trunc),
    MATH(acos),
    MATH(acosh),
    MATH(asin),
    MATH(asinh),
    MATH(atan),
    MATH(atan2),
    MATH(atanh),
    MATH(cbrt),
    MATH(cosh),
    MATH(erf),
    MATH(sinh),
    MATH(tan),
    MATH(tanh),
    {0},
};
