#include "core/evaluation/arguments.h"

#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

#include <math.h>

enum { MAX_EDGES = 64, MAX_EDGE_COMBINATIONS = 2048, RANDOM_LISTS = 1000, SMALL_RANGE = 64 };

static void addEdge(Parameter *parameter, MlirScalarBits bits) {
  Scalar edge = mlirScalarAttrGet(parameter->type, bits);
  FOR_EACH (known, parameter->edges)
    if (known->ptr == edge.ptr)
      return;
  if (parameter->edges.count < MAX_EDGES)
    PUSH(parameter->edges, edge);
}

static MlirScalarBits bitsOfNumber(const Parameter *parameter, double number) {
  if (!mlirTypeIsAFloat(parameter->type))
    return (int64_t)number;
  return mlirScalarAttrGetBits(mlirFloatAttrDoubleGet(theContext, parameter->type, number));
}

static void addTypeEdges(Parameter *parameter) {
  static const double simplest[] = {0, 1, -1, 2, -2, 3, -3};
  for (size_t i = 0; i < sizeof simplest / sizeof *simplest; ++i)
    addEdge(parameter, bitsOfNumber(parameter, simplest[i]));
  MlirScalarBits sign = (MlirScalarBits)1 << (parameter->width - 1);
  // The least integer, or the negative zero.
  addEdge(parameter, sign);
  if (mlirTypeIsAFloat(parameter->type)) {
    static const double special[] = {0.5, 0.1, NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < sizeof special / sizeof *special; ++i)
      addEdge(parameter, bitsOfNumber(parameter, special[i]));
    // The largest finite numbers, and the smallest subnormal one.
    addEdge(parameter, bitsOfNumber(parameter, INFINITY) - 1);
    addEdge(parameter, bitsOfNumber(parameter, -INFINITY) - 1);
    addEdge(parameter, 1);
    return;
  }
  addEdge(parameter, sign - 1);
  addEdge(parameter, sign + 1);
  addEdge(parameter, sign >> 1U);
  addEdge(parameter, parameter->width - 1);
  addEdge(parameter, parameter->width);
}

static void addConstantEdges(Parameter *parameter, MlirOperation function) {
  Operations ops = collectOperations(function, MlirWalkPreOrder);
  FOR_EACH (op, ops) {
    if (!isNamed(*op, "arith.constant") && !isNamed(*op, "llvm.mlir.constant"))
      continue;
    MlirAttribute value = attributeOf(*op, "value");
    MlirType type = mlirAttributeGetType(value);
    bool isInteger = mlirAttributeIsAInteger(value) && !mlirTypeIsAFloat(parameter->type);
    if (!isScalarType(type) || !(isInteger || mlirTypeEqual(type, parameter->type)))
      continue;
    MlirScalarBits bits =
        isInteger ? (MlirScalarBits)signedValueOf(value) : mlirScalarAttrGetBits(value);
    addEdge(parameter, bits);
    addEdge(parameter, bits - 1);
    addEdge(parameter, bits + 1);
  }
  free(ops.data);
}

Parameter parameterCreate(MlirType type, MlirOperation before, MlirOperation after) {
  Parameter parameter = {.type = type, .width = mlirScalarTypeGetWidth(type)};
  addTypeEdges(&parameter);
  addConstantEdges(&parameter, before);
  addConstantEdges(&parameter, after);
  return parameter;
}

ArgumentSource argumentSourceCreate(MlirOperation before, MlirOperation after, uint32_t seed) {
  ArgumentSource source = {.random = seed};
  FOR_ARGUMENTS (argument, bodyOf(before)) {
    Parameter parameter = parameterCreate(mlirValueGetType(argument), before, after);
    source.totalWidth += parameter.width;
    PUSH(source.parameters, parameter);
  }
  return source;
}

void argumentSourceDestroy(ArgumentSource *source) {
  FOR_EACH (parameter, source->parameters)
    free(parameter->edges.data);
  free(source->parameters.data);
}

uint64_t nextRandom(uint64_t *state) {
  uint64_t mixed = *state += 0x9e3779b97f4a7c15U;
  mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
  mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
  return mixed ^ (mixed >> 31U);
}

/// Uniform bits alone would hardly ever be small, or equal to another argument.
static Scalar randomArgument(ArgumentSource *source, const Parameter *parameter,
                             const Scalars *earlier) {
  uint64_t choice = nextRandom(&source->random) % 8;
  uint64_t random = nextRandom(&source->random);
  if (choice == 0 && earlier->count > 0) {
    Scalar other = earlier->data[random % earlier->count];
    if (mlirTypeEqual(mlirAttributeGetType(other), parameter->type))
      return other;
  }
  if (choice <= 2)
    return parameter->edges.data[random % parameter->edges.count];
  MlirScalarBits bits = ((MlirScalarBits)nextRandom(&source->random) << 64U) | random;
  if (choice <= 4)
    bits = bitsOfNumber(parameter, (double)(int64_t)random / 0x1p63 * SMALL_RANGE);
  return mlirScalarAttrGet(parameter->type, bits);
}

/// Returns how many of each parameter's first edges are combined, and the combinations in `count`.
static size_t edgesCombined(const ArgumentSource *source, size_t *count) {
  for (size_t each = MAX_EDGES;; --each) {
    *count = 1;
    FOR_EACH (parameter, source->parameters)
      if (*count <= MAX_EDGE_COMBINATIONS)
        *count *= each < parameter->edges.count ? each : parameter->edges.count;
    if (*count <= MAX_EDGE_COMBINATIONS)
      return each;
  }
}

bool sampleArguments(ArgumentSource *source, size_t number, Scalars *arguments) {
  size_t combinations = 0;
  size_t each = edgesCombined(source, &combinations);
  size_t digits = number;
  arguments->count = 0;
  FOR_EACH (parameter, source->parameters) {
    size_t base = each < parameter->edges.count ? each : parameter->edges.count;
    Scalar argument = number < combinations ? parameter->edges.data[digits % base]
                                            : randomArgument(source, parameter, arguments);
    PUSH(*arguments, argument);
    digits /= base;
  }
  return number < combinations + RANDOM_LISTS;
}

bool enumerateArguments(const ArgumentSource *source, size_t number, Scalars *arguments) {
  arguments->count = 0;
  FOR_EACH (parameter, source->parameters) {
    PUSH(*arguments, mlirScalarAttrGet(parameter->type, number));
    number >>= parameter->width;
  }
  return number == 0;
}
