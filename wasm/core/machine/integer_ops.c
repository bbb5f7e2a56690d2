// Arithmetic on integers, and the ops that choose between values.

#include "core/machine/lanes.h"

#include "capi/Running.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinTypes.h"

/// As in `LLVM::ICmpPredicate`.
enum {
  Equal,
  Unequal,
  SignedLess,
  SignedAtMost,
  SignedMore,
  SignedAtLeast,
  Less,
  AtMost,
  More,
  AtLeast
};

#define OVERFLOWS(opcode, a, b, exact) \
  ((opcode) == OpAdd   ? __builtin_add_overflow(a, b, exact) \
   : (opcode) == OpSub ? __builtin_sub_overflow(a, b, exact) \
                       : __builtin_mul_overflow(a, b, exact))

bool overflows(Opcode opcode, bool isSigned, const Form *form, Bits a, Bits b) {
  SignedBits signedExact = 0;
  unsigned __int128 exact = 0;
  if (isSigned)
    return OVERFLOWS(opcode, signedOf(form, a), signedOf(form, b), &signedExact) ||
           signedOf(form, signedExact) != signedExact;
  return OVERFLOWS(opcode, a, b, &exact) || exact > form->mask;
}

#define COMPARE(predicate, a, b, signedA, signedB) \
  switch (predicate) { \
  case Equal: \
    return (a) == (b); \
  case Unequal: \
    return (a) != (b); \
  case SignedLess: \
    return (signedA) < (signedB); \
  case SignedAtMost: \
    return (signedA) <= (signedB); \
  case SignedMore: \
    return (signedA) > (signedB); \
  case SignedAtLeast: \
    return (signedA) >= (signedB); \
  case Less: \
    return (a) < (b); \
  case AtMost: \
    return (a) <= (b); \
  case More: \
    return (a) > (b); \
  default: \
    return (a) >= (b); \
  }

static bool compare(unsigned predicate, const Form *form, Bits a, Bits b) {
  COMPARE(predicate, a, b, signedOf(form, a), signedOf(form, b))
}

static Bits computeWrapping(Lane *lane) {
  const Form *form = lane->instruction->from;
  unsigned flags = lane->instruction->flags;
  lane->isPoison =
      ((flags & NoSignedWrap) && overflows(lane->opcode, true, form, lane->a, lane->b)) ||
      ((flags & NoUnsignedWrap) && overflows(lane->opcode, false, form, lane->a, lane->b));
  return lane->opcode == OpAdd   ? lane->a + lane->b
         : lane->opcode == OpSub ? lane->a - lane->b
                                 : lane->a * lane->b;
}

static Bits computeShift(Lane *lane) {
  const Form *form = lane->instruction->from;
  unsigned flags = lane->instruction->flags;
  unsigned amount = lane->b % form->width;
  lane->isPoison = lane->b >= form->width;
  if (lane->opcode != OpShl)
    return lane->opcode == OpLShr ? lane->a >> amount : (Bits)(signedOf(form, lane->a) >> amount);
  Bits shifted = (lane->a << amount) & form->mask;
  lane->isPoison |=
      ((flags & NoSignedWrap) && signedOf(form, shifted) >> amount != signedOf(form, lane->a)) ||
      ((flags & NoUnsignedWrap) && shifted >> amount != lane->a);
  return shifted;
}

static Bits computeOnBits(Lane *lane) {
  unsigned width = lane->instruction->from->width;
  Bits reversed = 0;
  Bits swapped = 0;
  unsigned ones = 0;
  unsigned leading = width;
  unsigned trailing = width;
  for (unsigned bit = 0; bit < width; ++bit) {
    if (!((lane->a >> bit) & 1U))
      continue;
    leading = width - 1 - bit;
    trailing = ones++ == 0 ? bit : trailing;
    reversed |= (Bits)1 << leading;
    swapped |= (Bits)1 << (leading ^ 7U);
  }
  lane->isPoison = ones == 0 && (lane->instruction->flags >> PREDICATE_SHIFT);
  return lane->opcode == OpCtlz         ? leading
         : lane->opcode == OpCttz       ? trailing
         : lane->opcode == OpCtpop      ? ones
         : lane->opcode == OpBitReverse ? reversed
                                        : swapped;
}

static Bits computeFunnelShift(const Lane *lane) {
  unsigned width = lane->instruction->from->width;
  unsigned amount = lane->c % width;
  if (amount == 0)
    return lane->opcode == OpFunnelLeft ? lane->a : lane->b;
  unsigned left = lane->opcode == OpFunnelLeft ? amount : width - amount;
  return (lane->a << left) | (lane->b >> (width - left));
}

static Bits computeSaturating(const Lane *lane) {
  const Form *form = lane->instruction->from;
  bool isSum = lane->opcode == OpSAddSat || lane->opcode == OpUAddSat;
  bool isSigned = lane->opcode == OpSAddSat || lane->opcode == OpSSubSat;
  if (!overflows(isSum ? OpAdd : OpSub, isSigned, form, lane->a, lane->b))
    return isSum ? lane->a + lane->b : lane->a - lane->b;
  if (isSigned)
    return (form->mask >> 1U) + (signedOf(form, lane->a) < 0);
  return isSum ? form->mask : 0;
}

static Bits computeSignedDivision(Opcode opcode, SignedBits a, SignedBits b) {
  SignedBits rest = a % b;
  if (opcode == OpSRem)
    return rest;
  bool isNegative = (a < 0) != (b < 0);
  return (a / b) + (rest != 0 && opcode == OpCeilSDiv && !isNegative) -
         (rest != 0 && opcode == OpFloorSDiv && isNegative);
}

Bits computeInteger(Lane *lane) {
  const Form *form = lane->instruction->from;
  unsigned predicate = lane->instruction->flags >> PREDICATE_SHIFT;
  Bits a = lane->a;
  Bits b = lane->b;
  switch (lane->opcode) {
  case OpAdd:
  case OpSub:
  case OpMul:
    return computeWrapping(lane);
  case OpAnd:
    return a & b;
  case OpOr:
    return a | b;
  case OpXor:
    return a ^ b;
  case OpNand:
    return ~(a & b);
  case OpShl:
  case OpLShr:
  case OpAShr:
    return computeShift(lane);
  case OpSMax:
    return compare(SignedMore, form, a, b) ? a : b;
  case OpSMin:
    return compare(SignedLess, form, a, b) ? a : b;
  case OpUMax:
    return a > b ? a : b;
  case OpUMin:
    return a < b ? a : b;
  case OpAbs:
    lane->isPoison = predicate && a == (form->mask >> 1U) + 1;
    return signedOf(form, a) < 0 ? -a : a;
  case OpCtlz:
  case OpCttz:
  case OpCtpop:
  case OpBitReverse:
  case OpByteSwap:
    return computeOnBits(lane);
  case OpFunnelLeft:
  case OpFunnelRight:
    return computeFunnelShift(lane);
  case OpSAddSat:
  case OpUAddSat:
  case OpSSubSat:
  case OpUSubSat:
    return computeSaturating(lane);
  case OpCompare:
    return compare(predicate, form, a, b);
  case OpZeroExtend:
    return a;
  case OpSignExtend:
    return signedOf(form, a);
  case OpSecond:
    return b;
  case OpIncrementWrap:
    return a >= b ? 0 : a + 1;
  case OpDecrementWrap:
    return a == 0 || a > b ? b : a - 1;
  case OpUDiv:
    return a / b;
  case OpURem:
    return a % b;
  case OpCeilUDiv:
    return (a / b) + (a % b != 0);
  default:
    return computeSignedDivision(lane->opcode, signedOf(form, a), signedOf(form, b));
  }
}

/// What addresses and loops are made of, on one integer of up to 64 bits and without flags.
#define QUICK_HANDLER(name, expression) \
  static void name(Machine *machine, Instruction *instruction, Cell *registers) { \
    (void)machine; \
    const Cell *first = &registers[instruction->a]; \
    const Cell *second = &registers[instruction->b]; \
    uint64_t a = first->low; \
    uint64_t b = second->low; \
    registers[instruction->result] = (Cell){.low = (expression) & (uint64_t)instruction->to->mask, \
                                            .flaw = first->flaw ? first->flaw : second->flaw}; \
  }

static bool compareQuickly(const Instruction *instruction, uint64_t a, uint64_t b) {
  unsigned unused = 64 - instruction->from->width;
  COMPARE(instruction->flags >> PREDICATE_SHIFT, a, b, (int64_t)(a << unused),
          (int64_t)(b << unused))
}

QUICK_HANDLER(runAdd, a + b)
QUICK_HANDLER(runSub, a - b)
QUICK_HANDLER(runMul, a *b)
QUICK_HANDLER(runCompare, compareQuickly(instruction, a, b))

static bool prepareInteger(Image *image, Instruction *instruction) {
  static const Handler quick[OpCompare + 1] = {
      [OpAdd] = runAdd, [OpSub] = runSub, [OpMul] = runMul, [OpCompare] = runCompare};
  instruction->flags = mlirLLVMOpGetOverflowFlags(instruction->op);
  bool isQuick = instruction->flags == 0 && instruction->detail <= OpCompare &&
                 quick[instruction->detail] && instruction->resultCells == 1 &&
                 instruction->from->width <= 64;
  Opcode opcode = instruction->detail;
  const char *predicate = opcode == OpCompare                    ? "predicate"
                          : opcode == OpAbs                      ? "is_int_min_poison"
                          : opcode == OpCtlz || opcode == OpCttz ? "is_zero_poison"
                                                                 : NULL;
  if (predicate)
    instruction->flags |= integerAttribute(instruction->op, predicate) << PREDICATE_SHIFT;
  if (isQuick)
    instruction->run = quick[instruction->detail];
  return isQuick || prepareLanes(image, instruction);
}

/// The result holds the lanes, and then whether each has overflowed.
static void runWithOverflow(Machine *machine, Instruction *instruction, Cell *registers) {
  uint32_t lanes = instruction->resultCells / 2;
  Opcode opcode = instruction->detail / 2;
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    Cell a = registers[instruction->a + lane];
    Cell b = registers[instruction->b + lane];
    Cell result = applyLane(machine, instruction, opcode, a, b, (Cell){0});
    registers[instruction->result + lane] = result;
    result.bits = overflows(opcode, instruction->detail % 2, instruction->from, a.bits, b.bits);
    registers[instruction->result + lanes + lane] = result;
  }
}

static bool prepareWithOverflow(Image *image, Instruction *instruction) {
  (void)image;
  return instruction->from && instruction->resultCells == 2 * cellsOfOperand(instruction, 0);
}

/// What is in the arm that is not chosen does no harm.
static void runSelect(Machine *machine, Instruction *select, Cell *registers) {
  (void)machine;
  bool isByLane = cellsOfOperand(select, 0) > 1;
  for (uint32_t lane = 0; lane < select->resultCells; ++lane) {
    Cell condition = registers[select->a + (isByLane ? lane : 0)];
    Cell chosen = registers[(condition.low ? select->b : select->c) + lane];
    chosen.flaw = condition.flaw ? condition.flaw : chosen.flaw;
    registers[select->result + lane] = chosen;
  }
}

static bool prepareSelect(Image *image, Instruction *select) {
  (void)image;
  return cellsOfOperand(select, 0) == 1 || cellsOfOperand(select, 0) == select->resultCells;
}

static void runFreeze(Machine *machine, Instruction *freeze, Cell *registers) {
  (void)machine;
  for (uint32_t i = 0; i < freeze->resultCells; ++i)
    registers[freeze->result + i] = (Cell){.bits = registers[freeze->a + i].bits};
}

/// Passes that disagree on the width of an index leave such casts, of indices and of descriptors.
static void runCast(Machine *machine, Instruction *cast, Cell *registers) {
  (void)machine;
  for (uint32_t i = 0; i < cast->resultCells; ++i) {
    Cell cell = registers[cast->a + i];
    cell.bits =
        signedOf(leafAt(cast->operands[0].form, i), cell.bits) & leafAt(cast->resultForm, i)->mask;
    registers[cast->result + i] = cell;
  }
}

static bool hasIndices(const Form *form) {
  return mlirTypeIsAIndex(leafAt(form, 0)->type) || mlirTypeIsAMemRef(form->type);
}

static bool prepareCast(Image *image, Instruction *cast) {
  (void)image;
  return cast->operandCount == 1 && mlirOperationGetNumResults(cast->op) == 1 && cast->from &&
         cast->to && cast->from->kind == cast->to->kind &&
         cast->resultCells == cellsOfOperand(cast, 0) &&
         (hasIndices(cast->operands[0].form) || hasIndices(cast->resultForm));
}

#define LANES(name, opcode) {name, runLanes, prepareInteger, opcode}
#define WITH_OVERFLOW(name, opcode, isSigned) \
  {"llvm.intr." name ".with.overflow", runWithOverflow, prepareWithOverflow, \
   (2 * (opcode)) + (isSigned)}

const OpRule integerRules[] = {
    LANES("llvm.add", OpAdd),
    LANES("llvm.sub", OpSub),
    LANES("llvm.mul", OpMul),
    LANES("llvm.and", OpAnd),
    LANES("llvm.or", OpOr),
    LANES("llvm.xor", OpXor),
    LANES("llvm.shl", OpShl),
    LANES("llvm.lshr", OpLShr),
    LANES("llvm.ashr", OpAShr),
    LANES("llvm.udiv", OpUDiv),
    LANES("llvm.urem", OpURem),
    LANES("llvm.sdiv", OpSDiv),
    LANES("llvm.srem", OpSRem),
    LANES("llvm.icmp", OpCompare),
    LANES("llvm.zext", OpZeroExtend),
    LANES("llvm.sext", OpSignExtend),
    LANES("llvm.trunc", OpZeroExtend),
    LANES("llvm.ptrtoint", OpZeroExtend),
    LANES("llvm.inttoptr", OpZeroExtend),
    LANES("llvm.intr.smax", OpSMax),
    LANES("llvm.intr.smin", OpSMin),
    LANES("llvm.intr.umax", OpUMax),
    LANES("llvm.intr.umin", OpUMin),
    LANES("llvm.intr.abs", OpAbs),
    LANES("llvm.intr.ctlz", OpCtlz),
    LANES("llvm.intr.cttz", OpCttz),
    LANES("llvm.intr.ctpop", OpCtpop),
    LANES("llvm.intr.bitreverse", OpBitReverse),
    LANES("llvm.intr.bswap", OpByteSwap),
    LANES("llvm.intr.fshl", OpFunnelLeft),
    LANES("llvm.intr.fshr", OpFunnelRight),
    LANES("llvm.intr.sadd.sat", OpSAddSat),
    LANES("llvm.intr.uadd.sat", OpUAddSat),
    LANES("llvm.intr.ssub.sat", OpSSubSat),
    LANES("llvm.intr.usub.sat", OpUSubSat),
    // `arith-expand` would also change what `arith.maximumf` makes of two zeros.
    LANES("arith.ceildivui", OpCeilUDiv),
    LANES("arith.ceildivsi", OpCeilSDiv),
    LANES("arith.floordivsi", OpFloorSDiv),
    WITH_OVERFLOW("sadd", OpAdd, true),
    WITH_OVERFLOW("uadd", OpAdd, false),
    WITH_OVERFLOW("ssub", OpSub, true),
    WITH_OVERFLOW("usub", OpSub, false),
    WITH_OVERFLOW("smul", OpMul, true),
    WITH_OVERFLOW("umul", OpMul, false),
    {"llvm.select", runSelect, prepareSelect, 0},
    {"builtin.unrealized_conversion_cast", runCast, prepareCast, 0},
    {"llvm.freeze", runFreeze, NULL, 0},
    {0},
};
