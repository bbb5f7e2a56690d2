// Ops that move lanes about, or combine those of one vector. Upstream's verifiers leave the sizes
// of most intrinsics to LLVM, so they are checked here.

#include "core/machine/lanes.h"

#include "capi/Running.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"

static Cell poisonOf(const Instruction *instruction) {
  return (Cell){.flaw = flawAt(instruction->op, FlawPoison)};
}

static void runExtractElement(Machine *machine, Instruction *extract, Cell *registers) {
  (void)machine;
  Cell position = registers[extract->b];
  registers[extract->result] = position.flaw ? (Cell){.flaw = position.flaw}
                               : position.bits < cellsOfOperand(extract, 0)
                                   ? registers[extract->a + position.low]
                                   : poisonOf(extract);
}

static void runInsertElement(Machine *machine, Instruction *insert, Cell *registers) {
  (void)machine;
  Cell position = registers[insert->c];
  bool isInside = !position.flaw && position.bits < insert->resultCells;
  for (uint32_t lane = 0; lane < insert->resultCells; ++lane)
    registers[insert->result + lane] =
        isInside ? registers[lane == position.low ? insert->b : insert->a + lane]
                 : poisonOf(insert);
}

/// `extra` has the register of each lane, or NOWHERE.
#define NOWHERE UINT32_MAX

static void runShuffle(Machine *machine, Instruction *shuffle, Cell *registers) {
  (void)machine;
  const uint32_t *sources = shuffle->extra;
  for (uint32_t lane = 0; lane < shuffle->resultCells; ++lane)
    registers[shuffle->result + lane] =
        sources[lane] == NOWHERE ? poisonOf(shuffle) : registers[sources[lane]];
}

typedef enum Shuffle {
  ByMask,
  Transpose,
  Interleave,
  Deinterleave,
  ExtractPart,
  InsertPart
} Shuffle;

/// Counts through the lanes of the first operand, and on through those of the second.
static int64_t sourceOfLane(const Instruction *shuffle, int64_t lane) {
  MlirOperation op = shuffle->op;
  int64_t first = cellsOfOperand(shuffle, 0);
  switch (shuffle->detail) {
  case ByMask:
    return mlirDenseI32ArrayGetElement(attributeOf(op, "mask"), lane);
  case Transpose: {
    int64_t columns = integerAttribute(op, "columns");
    return columns > 0 ? (lane % columns * integerAttribute(op, "rows")) + (lane / columns) : -1;
  }
  case Interleave:
    return (lane % 2 * first) + (lane / 2);
  case Deinterleave:
    return (2 * lane % first) + (2 * lane / first);
  case ExtractPart:
    return integerAttribute(op, "pos") + lane;
  default: {
    // The part is the first operand.
    int64_t inPart = lane - integerAttribute(op, "pos");
    return inPart >= 0 && inPart < first ? inPart : first + lane;
  }
  }
}

static bool prepareShuffle(Image *image, Instruction *shuffle) {
  uint32_t *sources = arenaAllocate(&image->arena, shuffle->resultCells, sizeof *sources);
  uint64_t first = cellsOfOperand(shuffle, 0);
  uint64_t second = shuffle->operandCount > 1 ? cellsOfOperand(shuffle, 1) : 0;
  if (first == 0 || (shuffle->detail == ByMask &&
                     mlirDenseArrayGetNumElements(attributeOf(shuffle->op, "mask")) !=
                         (intptr_t)shuffle->resultCells))
    return false;
  for (uint32_t lane = 0; lane < shuffle->resultCells; ++lane) {
    uint64_t source = sourceOfLane(shuffle, lane);
    sources[lane] = source < first            ? shuffle->a + source
                    : source < first + second ? shuffle->b + (source - first)
                                              : NOWHERE;
  }
  shuffle->extra = sources;
  return true;
}

/// In order, from the start value if there is one.
static void runReduction(Machine *machine, Instruction *reduction, Cell *registers) {
  const Operand *vector = &reduction->operands[reduction->operandCount - 1];
  Cell sum = registers[reduction->a];
  for (uint32_t lane = reduction->operandCount == 1; lane < vector->form->cells; ++lane)
    sum = applyLane(machine, reduction, reduction->detail, sum, registers[vector->at + lane],
                    (Cell){0});
  registers[reduction->result] = sum;
}

static bool computesOn(const Instruction *instruction, bool isFloat) {
  const Form *leaf = instruction->from;
  return leaf && instruction->to && leaf->type.ptr == instruction->to->type.ptr &&
         (leaf->kind == FormFloat) == isFloat && (!isFloat || leaf->width <= 64);
}

static bool prepareReduction(Image *image, Instruction *reduction) {
  (void)image;
  reduction->flags = mlirLLVMOpGetFastmathFlags(reduction->op) & (NoNaNs | NoInfinities);
  reduction->cost += cellsOfOperand(reduction, reduction->operandCount - 1);
  return computesOn(reduction, reduction->detail >= OpFAdd) && reduction->resultCells == 1;
}

/// The operands are the start value, the vector, the mask, and how many lanes count.
static void runMaskedReduction(Machine *machine, Instruction *reduction, Cell *registers) {
  Cell length = registers[reduction->operands[3].at];
  Cell sum = length.flaw ? (Cell){.flaw = length.flaw} : registers[reduction->a];
  for (uint32_t lane = 0; lane < cellsOfOperand(reduction, 1) && lane < length.low; ++lane) {
    Cell isActive = registers[reduction->c + lane];
    if (isActive.low || isActive.flaw)
      sum = applyLane(machine, reduction, reduction->detail, sum, registers[reduction->b + lane],
                      (Cell){.flaw = isActive.flaw});
  }
  registers[reduction->result] = sum;
}

static bool prepareMaskedReduction(Image *image, Instruction *reduction) {
  reduction->cost += cellsOfOperand(reduction, 1);
  return prepareReduction(image, reduction) &&
         cellsOfOperand(reduction, 1) == cellsOfOperand(reduction, 2);
}

/// Matrices lie column by column. `detail` is the number of rows, and `flags` the inner size.
static void runMatrixProduct(Machine *machine, Instruction *product, Cell *registers) {
  const Instruction plain = {.from = product->from, .to = product->to, .op = product->op};
  bool isFloat = product->from->kind == FormFloat;
  uint32_t rows = product->detail;
  for (uint32_t lane = 0; lane < product->resultCells; ++lane) {
    Cell sum = {0};
    for (uint32_t k = 0; k < product->flags; ++k) {
      Cell term = applyLane(machine, &plain, isFloat ? OpFMul : OpMul,
                            registers[product->a + (k * rows) + (lane % rows)],
                            registers[product->b + (lane / rows * product->flags) + k], (Cell){0});
      sum = k == 0 ? term
                   : applyLane(machine, &plain, isFloat ? OpFAdd : OpAdd, sum, term, (Cell){0});
    }
    registers[product->result + lane] = sum;
  }
}

static bool prepareMatrixProduct(Image *image, Instruction *product) {
  (void)image;
  uint64_t rows = product->detail = (uint32_t)integerAttribute(product->op, "lhs_rows");
  uint64_t inner = product->flags = integerAttribute(product->op, "lhs_columns");
  uint64_t columns = (uint32_t)integerAttribute(product->op, "rhs_columns");
  product->cost += 2 * inner * product->resultCells;
  return product->from && computesOn(product, product->from->kind == FormFloat) &&
         cellsOfOperand(product, 0) == rows * inner &&
         cellsOfOperand(product, 1) == inner * columns && product->resultCells == rows * columns;
}

static void runStepVector(Machine *machine, Instruction *step, Cell *registers) {
  (void)machine;
  for (uint32_t lane = 0; lane < step->resultCells; ++lane)
    registers[step->result + lane] = (Cell){.bits = lane & step->to->mask};
}

static void runActiveLanes(Machine *machine, Instruction *mask, Cell *registers) {
  (void)machine;
  Cell base = registers[mask->a];
  Cell end = registers[mask->b];
  for (uint32_t lane = 0; lane < mask->resultCells; ++lane)
    registers[mask->result + lane] =
        (Cell){.bits = base.bits + lane < end.bits, .flaw = base.flaw ? base.flaw : end.flaw};
}

#define SHUFFLE(name, kind) {name, runShuffle, prepareShuffle, kind}
#define PLAIN_REDUCTION(name, opcode) \
  {"llvm.intr.vector.reduce." name, runReduction, prepareReduction, opcode}
#define REDUCTION(name, opcode) \
  PLAIN_REDUCTION(name, opcode), { \
    "llvm.intr.vp.reduce." name, runMaskedReduction, prepareMaskedReduction, opcode \
  }

const OpRule vectorRules[] = {
    {"llvm.extractelement", runExtractElement, NULL, 0},
    {"llvm.insertelement", runInsertElement, NULL, 0},
    SHUFFLE("llvm.shufflevector", ByMask),
    SHUFFLE("llvm.intr.matrix.transpose", Transpose),
    SHUFFLE("llvm.intr.vector.interleave2", Interleave),
    SHUFFLE("llvm.intr.vector.deinterleave2", Deinterleave),
    SHUFFLE("llvm.intr.vector.extract", ExtractPart),
    SHUFFLE("llvm.intr.vector.insert", InsertPart),
    REDUCTION("add", OpAdd),
    REDUCTION("mul", OpMul),
    REDUCTION("and", OpAnd),
    REDUCTION("or", OpOr),
    REDUCTION("xor", OpXor),
    REDUCTION("smax", OpSMax),
    REDUCTION("smin", OpSMin),
    REDUCTION("umax", OpUMax),
    REDUCTION("umin", OpUMin),
    REDUCTION("fadd", OpFAdd),
    REDUCTION("fmul", OpFMul),
    REDUCTION("fmax", OpMaxNum),
    REDUCTION("fmin", OpMinNum),
    PLAIN_REDUCTION("fmaximum", OpMaximum),
    PLAIN_REDUCTION("fminimum", OpMinimum),
    {"llvm.intr.matrix.multiply", runMatrixProduct, prepareMatrixProduct, 0},
    {"llvm.intr.experimental.stepvector", runStepVector, NULL, 0},
    {"llvm.intr.get.active.lane.mask", runActiveLanes, NULL, 0},
    {0},
};
