// Upstream's region builders index their arguments unchecked, and run into llvm_unreachable on an
// element type that they do not expect. What follows keeps them from both.

#include "core/changes/named_bodies.h"

#include "capi/Building.h"
#include "core/boundary/diagnostics.h"
#include "core/changes/refusals.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

/// The classes of element type, as bits.
enum { BOOL = 1, INTEGER = 2, FLOAT = 4, COMPLEX = 8, INDEX = 16, OTHER = 32 };
enum { REAL = BOOL | INTEGER | FLOAT, NUMBER = REAL | COMPLEX, ANY = NUMBER | INDEX | OTHER };

typedef struct Rule {
  /// Occurs in the name of the op, or of the function that an elemwise op applies.
  const char *fragment;
  unsigned computesOn;
} Rule;

/// The first that fits holds.
static const Rule rules[] = {
    {"copy", ANY},
    {"fill_rng", REAL},
    {"fill", ANY},
    {".transpose", ANY},
    {"broadcast", ANY},
    {"select", ANY},
    {"div_unsigned", INTEGER},
    {"_q", NUMBER & ~BOOL},
    {"quantized", NUMBER & ~BOOL},
    {"sub", NUMBER & ~BOOL},
    {"div", NUMBER & ~BOOL},
    {"max", REAL},
    {"min", REAL},
    {"powf", FLOAT},
};

static MlirType elementOf(MlirOperation op, intptr_t operand) {
  return mlirLinalgGetBodyArgumentType(mlirValueGetType(mlirOperationGetOperand(op, operand)));
}

static unsigned classOf(MlirType type) {
  if (mlirTypeIsAInteger(type))
    return mlirIntegerTypeGetWidth(type) == 1 ? BOOL : INTEGER;
  if (mlirTypeIsAComplex(type))
    return mlirTypeIsAFloat(mlirComplexTypeGetElementType(type)) ? COMPLEX : OTHER;
  if (mlirTypeIsAIndex(type))
    return INDEX;
  return mlirTypeIsAFloat(type) ? FLOAT : OTHER;
}

static unsigned classesComputedOn(MlirOperation op) {
  MlirStringRef function = mlirLinalgAttrGetFunctionName(attributeOf(op, "fun"));
  MlirStringRef name = function.length > 0 ? function : nameOf(op);
  unsigned classes = mlirOperationGetNumOperands(op) == 2 ? FLOAT : NUMBER;
  for (size_t i = sizeof rules / sizeof *rules; i-- > 0;)
    if (stringContains(name, rules[i].fragment))
      classes = rules[i].computesOn;
  return classes;
}

/// Most ops cast their inputs to the output's type. Those that do not, compute on the inputs' type.
static bool castsInputs(MlirOperation op) {
  static const char *const fragments[] = {"copy", "fill", "elemwise", "mat",
                                          "mmt",  "dot",  "conv",     "pooling"};
  for (size_t i = 0; i < sizeof fragments / sizeof *fragments; ++i)
    if (stringContains(nameOf(op), fragments[i]))
      return true;
  return false;
}

static bool canCast(unsigned from, unsigned to) {
  return ((from & REAL) && (to & NUMBER)) || (from == COMPLEX && to == COMPLEX) ||
         (from == INDEX && (to & (BOOL | INTEGER)));
}

static bool inputFits(MlirOperation op, intptr_t position, MlirType output) {
  MlirType input = elementOf(op, position);
  if (isNamed(op, "linalg.select") && position == 0)
    return classOf(input) == BOOL;
  if (isNamed(op, "linalg.fill_rng_2d"))
    return position < 2 ? mlirTypeIsAF64(input) : classOf(input) == INTEGER;
  // The second input of a pooling op only gives the window's shape.
  if (position == 1 && stringContains(nameOf(op), "pooling"))
    return true;
  return input.ptr == output.ptr || (castsInputs(op) && canCast(classOf(input), classOf(output)));
}

static bool checkOperands(MlirOperation op) {
  intptr_t inputs = mlirLinalgNamedOpGetNumOperands(op) - 1;
  MlirAttribute sizes = attributeOf(op, "operandSegmentSizes");
  if (mlirOperationGetNumOperands(op) != inputs + 1 ||
      (sizes.ptr && mlirDenseI32ArrayGetElement(sizes, 1) != 1))
    return refuseChange(CODE("invalid-op"), op, "cannot create %O: it takes %n and one output", op,
                        inputs, "input");

  FOR_OPERANDS (operand, op) {
    MlirType type = mlirValueGetType(operand);
    bool isRanked = mlirTypeIsARankedTensor(type) || mlirTypeIsAMemRef(type);
    if (!isRanked && (operandIndex == inputs || mlirTypeIsAUnrankedTensor(type) ||
                      mlirTypeIsAUnrankedMemRef(type)))
      return refuseChange(CODE("invalid-op"), op,
                          "cannot create %O: %T is no ranked tensor or memref", op, type);
  }

  MlirType output = elementOf(op, inputs);
  if (!(classOf(output) & classesComputedOn(op)))
    return refuseChange(CODE("invalid-op"), op, "cannot create %O: it cannot compute on %T", op,
                        output);
  for (intptr_t i = 0; i < inputs; ++i)
    if (!inputFits(op, i, output))
      return refuseChange(CODE("invalid-op"), op,
                          "cannot create %O: input #%d, of %T, does not go with an output of %T",
                          op, i, elementOf(op, i), output);
  return true;
}

bool fillNamedBody(InsertionPoint point, MlirOperation op) {
  if (!checkInsertionPoint(point, 1, "create an op") || !checkOperands(op))
    return false;
  mlirLinalgNamedOpFillBody(op);

  Finding finding;
  bool valid =
      verifiesQuietly(op, &finding) ||
      refuseChange(CODE("invalid-op"), op, "cannot create %O: %S", op, textRef(&finding.message));
  free(finding.message.data);
  return valid;
}
