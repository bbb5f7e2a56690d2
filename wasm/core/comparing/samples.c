#include "core/comparing/samples.h"

#include "capi/Builtin.h"
#include "capi/LLVM.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

enum { LARGEST_SIZE = 33, ELEMENTS_BEHIND_POINTER = 32, MOST_EXHAUSTIVE_BITS = 16, POOL = 3 };

typedef enum Style { StyleDistinct, StyleSmall, StyleTiny, StyleEdges, StyleWild } Style;

typedef struct Trial {
  Sampler *sampler;
  Style style;
  /// Sizes and indices come from so few numbers that those which must be equal often are.
  int64_t pool[POOL];
  unsigned drawn;
} Trial;

static void addSize(Sampler *sampler, int64_t size) {
  FOR_EACH (known, sampler->sizes)
    if (*known == size)
      return;
  if (size > 0 && size <= LARGEST_SIZE)
    PUSH(sampler->sizes, size);
}

static void addSizesOf(Sampler *sampler, MlirValue value) {
  MlirType type = mlirValueGetType(value);
  if (mlirTypeIsAShaped(type) && mlirShapedTypeHasRank(type))
    for (intptr_t i = 0; i < mlirShapedTypeGetRank(type); ++i)
      addSize(sampler, mlirShapedTypeGetDimSize(type, i));
}

/// A constant may be a step or the size of a tile, which the next size does not divide.
static void addSizesIn(Sampler *sampler, MlirOperation function) {
  Operations ops = collectOperations(function, MlirWalkPreOrder);
  FOR_EACH (op, ops) {
    FOR_OPERANDS (operand, *op)
      addSizesOf(sampler, operand);
    MlirAttribute number = attributeOf(*op, isNamed(*op, "affine.for") ? "step" : "value");
    if (number.ptr && mlirAttributeIsAInteger(number) &&
        mlirTypeIsAIndex(mlirAttributeGetType(number))) {
      int64_t size = mlirIntegerAttrGetBits(number);
      addSize(sampler, size);
      addSize(sampler, size < LARGEST_SIZE ? size + 1 : 0);
    }
  }
  free(ops.data);
}

/// A pointer does not say what it points to, but the first access in its function is a fair guess.
static MlirType guessPointee(MlirOperation function) {
  MlirType guess = {NULL};
  Operations ops = collectOperations(function, MlirWalkPreOrder);
  FOR_EACH (op, ops) {
    bool isLoad = isNamed(*op, "llvm.load");
    if (guess.ptr || !(isLoad || isNamed(*op, "llvm.store")))
      continue;
    MlirType type =
        mlirValueGetType(isLoad ? mlirOperationGetResult(*op, 0) : mlirOperationGetOperand(*op, 0));
    guess = isScalarType(type) && plainFormOf(type) ? type : guess;
  }
  free(ops.data);
  return guess.ptr ? guess : mlirIntegerTypeGet(theContext, 32);
}

MlirType samplerStart(Sampler *sampler, MlirType functionType) {
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(functionType); ++i) {
    MlirType type = mlirFunctionTypeGetInput(functionType, i);
    Datum template;
    if (!datumStart(&template, type))
      return type;
    if (mlirTypeIsALLVMPointerType(type))
      template = (Datum){type, true, plainFormOf(guessPointee(sampler->before)), 1,
                         .shape = {ELEMENTS_BEHIND_POINTER}};
    PUSH(sampler->templates, template);
  }
  for (int64_t size = 1; size <= 5; ++size)
    addSize(sampler, size);
  addSizesIn(sampler, sampler->before);
  addSizesIn(sampler, sampler->after);
  return (MlirType){NULL};
}

void samplerAddLargeSizes(Sampler *sampler) {
  static const int64_t large[] = {8, 10, 12, 16, 24, 32, 64, 128};
  for (size_t i = 0; i < sizeof large / sizeof *large; ++i)
    PUSH(sampler->sizes, large[i]);
}

void samplerDestroy(Sampler *sampler) {
  FOR_EACH (parameter, sampler->edges)
    free(parameter->edges.data);
  free(sampler->edges.data);
  free(sampler->sizes.data);
  datumsClear(&sampler->templates);
}

static uint64_t below(Sampler *sampler, uint64_t end) { return nextRandom(&sampler->random) % end; }

static Bits drawEdge(Sampler *sampler, const Form *leaf) {
  size_t at = 0;
  while (at < sampler->edges.count && sampler->edges.data[at].type.ptr != leaf->type.ptr)
    ++at;
  if (at == sampler->edges.count)
    PUSH(sampler->edges, parameterCreate(leaf->type, sampler->before, sampler->after));
  const Scalars *edges = &sampler->edges.data[at].edges;
  return mlirScalarAttrGetBits(edges->data[below(sampler, edges->count)]);
}

static int64_t drawSmall(Trial *trial) {
  if (trial->style == StyleDistinct)
    return 1 + (trial->drawn++ % 29);
  return trial->style == StyleTiny ? (int64_t)below(trial->sampler, 3)
                                   : (int64_t)below(trial->sampler, 9) - 4;
}

/// Passes may take it for granted that no index is near the ends of its range.
static int64_t drawIndex(Trial *trial, bool isElement) {
  Sampler *sampler = trial->sampler;
  int64_t size = trial->pool[below(sampler, POOL)];
  if (trial->style == StyleSmall || trial->style == StyleTiny)
    return drawSmall(trial);
  uint64_t choice = below(sampler, isElement ? 1 : 4);
  return choice == 0   ? (int64_t)below(sampler, size ? size : 1)
         : choice == 1 ? (int64_t)below(sampler, 2)
                       : size;
}

static Bits drawFloat(Trial *trial, const Form *leaf) {
  Sampler *sampler = trial->sampler;
  if (trial->style < StyleEdges)
    return bitsOfDouble(leaf, (double)drawSmall(trial));
  if (sampler->isTame)
    return bitsOfDouble(leaf, (double)drawSmall(trial) / (trial->style == StyleWild ? 4 : 2));
  if (trial->style == StyleEdges)
    return drawEdge(sampler, leaf);
  return bitsOfDouble(leaf, (double)(int64_t)nextRandom(&sampler->random) / 0x1p57);
}

static Bits drawLeaf(Trial *trial, const Form *leaf, bool isElement) {
  Sampler *sampler = trial->sampler;
  if (leaf->kind != FormInteger)
    return leaf->kind == FormFloat ? drawFloat(trial, leaf) : 0;
  if (mlirTypeIsAIndex(leaf->type))
    return drawIndex(trial, isElement);
  if (trial->style < StyleEdges)
    return leaf->width == 1 ? below(sampler, 2) : (Bits)drawSmall(trial);
  if (trial->style == StyleEdges)
    return drawEdge(sampler, leaf);
  return ((Bits)nextRandom(&sampler->random) << 64U) | nextRandom(&sampler->random);
}

bool isDynamicSize(const Datum *datum, size_t dimension) {
  return !isBufferType(datum->type) || !mlirShapedTypeHasRank(datum->type) ||
         mlirShapedTypeIsDynamicDim(datum->type, (intptr_t)dimension);
}

static bool isUnranked(const Datum *datum) {
  return isBufferType(datum->type) && !mlirShapedTypeHasRank(datum->type);
}

static Trial startTrial(Sampler *sampler, size_t number) {
  static const int64_t firstSizes[] = {2, 3, 1, 4, 0, 5};
  Trial trial = {sampler, number < 2 ? StyleDistinct : (Style)(number % (StyleWild + 1)),
                 .drawn = number};
  uint64_t different = 1 + below(sampler, POOL);
  for (size_t i = 0; i < POOL; ++i)
    trial.pool[i] = number < sizeof firstSizes / sizeof *firstSizes ? firstSizes[number]
                    : i >= different                                ? trial.pool[0]
                    : below(sampler, 16) == 0
                        ? 0
                        : sampler->sizes.data[below(sampler, sampler->sizes.count)];
  return trial;
}

bool drawSample(Sampler *sampler, size_t number, Sample *sample) {
  Trial trial = startTrial(sampler, number);
  size_t rank = 1 + ((number + 1) % 3);
  *sample = (Sample){.isPadded = number % 2 == 1};
  FOR_EACH (template, sampler->templates) {
    Datum argument = *template;
    argument.rank = isUnranked(template) ? rank : argument.rank;
    for (size_t i = 0; isBufferType(argument.type) && i < argument.rank; ++i)
      if (isDynamicSize(&argument, i))
        argument.shape[i] = trial.pool[below(sampler, POOL)];
    uint64_t count = cellsNeededBy(&argument);
    if (count > MOST_CELLS_OF_DATUM)
      return false;
    for (uint64_t i = 0; i < count; ++i) {
      const Form *leaf = leafAt(argument.element, i % argument.element->cells);
      PUSH(argument.cells, (Cell){.bits = drawLeaf(&trial, leaf, argument.isBuffer) & leaf->mask});
    }
    PUSH(sample->arguments, argument);
  }
  return true;
}

size_t countAllSamples(const Sampler *sampler) {
  uint64_t bits = 0;
  FOR_EACH (template, sampler->templates) {
    bool hasLayout = mlirTypeIsAMemRef(template->type) &&
                     !mlirAttributeIsAAffineMap(mlirMemRefTypeGetLayout(template->type));
    uint64_t count = cellsNeededBy(template);
    if (isUnranked(template) || hasLayout || count > MOST_EXHAUSTIVE_BITS)
      return 0;
    for (uint64_t i = 0; i < count; ++i)
      bits += leafAt(template->element, i % template->element->cells)->width;
  }
  return bits <= MOST_EXHAUSTIVE_BITS ? 1U << bits : 0;
}

void enumerateSample(const Sampler *sampler, size_t number, Sample *sample) {
  *sample = (Sample){0};
  FOR_EACH (template, sampler->templates) {
    Datum argument = *template;
    for (uint64_t i = 0, count = cellsNeededBy(template); i < count; ++i) {
      const Form *leaf = leafAt(argument.element, i % argument.element->cells);
      PUSH(argument.cells, (Cell){.bits = number & leaf->mask});
      number >>= leaf->width;
    }
    PUSH(sample->arguments, argument);
  }
}
