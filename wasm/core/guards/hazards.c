#include "core/guards/hazards.h"

#include "capi/Folding.h"
#include "core/guards/cycles.h"
#include "core/ir/navigation.h"
#include "core/support/map.h"
#include "mlir-c/AffineExpr.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

typedef struct Subject {
  MlirOperation op;
  /// Null if the constants are those that define the operands. `sccp` brings its own.
  const MlirAttribute *constants;
} Subject;

static MlirAttribute constantAt(Subject subject, intptr_t index) {
  return subject.constants ? subject.constants[index]
                           : mlirValueGetConstant(mlirOperationGetOperand(subject.op, index));
}

static bool anyConstant(Subject subject, bool (*isOdd)(MlirAttribute constant, MlirType type)) {
  FOR_OPERANDS (operand, subject.op) {
    MlirAttribute constant = constantAt(subject, operandIndex);
    if (constant.ptr && isOdd(constant, mlirValueGetType(operand)))
      return true;
  }
  return false;
}

static bool integerAt(Subject subject, intptr_t index, int64_t *value) {
  MlirAttribute constant = constantAt(subject, index);
  if (!constant.ptr || !mlirAttributeIsAInteger(constant))
    return false;
  *value = (int64_t)mlirScalarAttrGetBits(constant);
  return true;
}

static MlirType operandType(Subject subject, intptr_t index) {
  return mlirValueGetType(mlirOperationGetOperand(subject.op, index));
}

static MlirType resultType(Subject subject) {
  return mlirValueGetType(mlirOperationGetResult(subject.op, 0));
}

static MlirOperation producerAt(Subject subject, intptr_t index) {
  return definingOperation(mlirOperationGetOperand(subject.op, index));
}

// Constants that are not what a folder casts them to.

static bool isPlaceholder(MlirAttribute constant, MlirType type) {
  (void)type;
  return !mlirAttributeGetTypeOrNull(constant).ptr && !mlirAttributeIsAArray(constant);
}

/// `llvm.mlir.constant(1 : i8) : i32` verifies. An index that stands for an i64 is usual, and safe.
static bool isMistyped(MlirAttribute constant, MlirType type) {
  MlirType own = mlirAttributeGetTypeOrNull(constant);
  if (!own.ptr || own.ptr == type.ptr)
    return false;
  return !mlirTypeIsAIndex(own) || !mlirTypeIsAInteger(type) || mlirScalarTypeGetWidth(type) != 64;
}

static bool isNotOfItsType(MlirAttribute constant, MlirType type) {
  return !mlirAttributeIsAArray(constant) && mlirAttributeGetTypeOrNull(constant).ptr != type.ptr;
}

static bool isResource(MlirAttribute constant, MlirType type) {
  (void)type;
  return mlirAttributeIsADenseResourceElements(constant);
}

/// Its zeros get the width of an integer type, which `index` is not.
static bool isSparseIndices(MlirAttribute constant, MlirType type) {
  return mlirAttributeIsASparseElements(constant) && mlirTypeIsAShaped(type) &&
         mlirTypeIsAIndex(mlirShapedTypeGetElementType(type));
}

/// The least index marks a dynamic size, overflows when negated, and has no affine literal.
static bool isLeastIndex(MlirAttribute constant, MlirType type) {
  return mlirTypeIsAIndex(type) && mlirAttributeIsAInteger(constant) &&
         (int64_t)mlirScalarAttrGetBits(constant) == INT64_MIN;
}

static bool isNoIndex(MlirAttribute constant, MlirType type) {
  return mlirTypeIsAIndex(type) && !mlirAttributeIsAInteger(constant);
}

static bool hasPlaceholder(Subject subject) { return anyConstant(subject, isPlaceholder); }
static bool hasMistyped(Subject subject) { return anyConstant(subject, isMistyped); }
static bool hasUnfitElement(Subject subject) { return anyConstant(subject, isNotOfItsType); }
static bool hasResource(Subject subject) { return anyConstant(subject, isResource); }
static bool hasSparseIndices(Subject subject) { return anyConstant(subject, isSparseIndices); }
static bool hasLeastIndex(Subject subject) { return anyConstant(subject, isLeastIndex); }
static bool hasPlaceholderIndex(Subject subject) { return anyConstant(subject, isNoIndex); }

/// A pad of a slice of a pad becomes one, with the sizes of both.
static bool padsByPlaceholder(Subject subject) {
  MlirOperation slice = producerAt(subject, 0);
  MlirOperation inner =
      isNamed(slice, "tensor.extract_slice") ? producerAt((Subject){slice, NULL}, 0) : NO_OPERATION;
  return isNamed(inner, "tensor.pad") &&
         (hasPlaceholderIndex(subject) || hasPlaceholderIndex((Subject){slice, NULL}) ||
          hasPlaceholderIndex((Subject){inner, NULL}));
}

// Types at the edge of what is allowed.

static bool hasNoBits(MlirType type) {
  MlirType element = mlirTypeIsAShaped(type) ? mlirShapedTypeGetElementType(type) : type;
  return mlirTypeIsAInteger(element) && mlirIntegerTypeGetWidth(element) == 0;
}

static bool castsNoBits(Subject subject) {
  return hasNoBits(operandType(subject, 0)) || hasNoBits(resultType(subject));
}

static bool isOfNoBits(MlirAttribute constant, MlirType type) {
  (void)constant;
  return hasNoBits(type);
}

static bool hasConstantOfNoBits(Subject subject) { return anyConstant(subject, isOfNoBits); }

/// A choice between a value and itself is made before any constant is read.
static bool choosesWithNoBits(Subject subject) {
  return mlirOperationGetOperand(subject.op, 0).ptr != mlirOperationGetOperand(subject.op, 1).ptr &&
         hasConstantOfNoBits(subject);
}

static bool comparesCastOfNoBits(Subject subject) {
  MlirOperation cast = producerAt(subject, 0);
  return (isNamed(cast, "arith.sitofp") || isNamed(cast, "arith.uitofp")) &&
         castsNoBits((Subject){cast, NULL});
}

static bool hasUnknownShape(MlirType type) {
  return mlirTypeIsAShaped(type) && !mlirShapedTypeHasStaticShape(type);
}

/// `(a - b) - a` becomes `0 - b`, with a zero of the result's type.
static bool needsZeroOfUnknownShape(Subject subject) {
  MlirOperation difference = producerAt(subject, 0);
  return hasUnknownShape(resultType(subject)) && isNamed(difference, "arith.subi") &&
         mlirOperationGetOperand(difference, 0).ptr == mlirOperationGetOperand(subject.op, 1).ptr;
}

static bool cancelsToUnknownShape(Subject subject) {
  return hasUnknownShape(resultType(subject)) &&
         mlirOperationGetOperand(subject.op, 0).ptr == mlirOperationGetOperand(subject.op, 1).ptr;
}

/// Upstream divides the source's size by the other sizes of the group, as if it knew them all.
static bool asksAmongUnknownSizes(Subject subject) {
  MlirOperation expansion = producerAt(subject, 0);
  int64_t asked = 0;
  if (!isNamed(expansion, "tensor.expand_shape") || !integerAt(subject, 1, &asked))
    return false;
  MlirAttribute groups = attributeOf(expansion, "reassociation");
  for (intptr_t i = 0, first = 0; i < mlirArrayAttrGetNumElements(groups); ++i) {
    intptr_t end = first + mlirArrayAttrGetNumElements(mlirArrayAttrGetElement(groups, i));
    int unknown = 0;
    for (; first < end; ++first)
      unknown += mlirShapedTypeIsDynamicDim(operandType(subject, 0), first);
    if (asked < end)
      return unknown > 1;
  }
  return false;
}

// Programs whose behaviour is undefined if they run, which upstream evaluates all the same.

static uint64_t countElements(MlirType type) {
  uint64_t count = 1;
  for (intptr_t i = 0; i < mlirShapedTypeGetRank(type); ++i)
    count *= (uint64_t)mlirShapedTypeGetDimSize(type, i);
  return count;
}

static bool reshapesConstantToOtherSize(Subject subject) {
  MlirAttribute constant = constantAt(subject, 0);
  return constant.ptr && mlirAttributeIsAElements(constant) &&
         (hasUnknownShape(resultType(subject)) ||
          mlirElementsAttrGetNumElements(constant) != (int64_t)countElements(resultType(subject)));
}

/// The one pattern for the dimension of a cast does not look at the index.
static bool asksForMissingDimension(Subject subject) {
  MlirType type = operandType(subject, 0);
  int64_t index = 0;
  return !isNamed(producerAt(subject, 0), "tensor.cast") && integerAt(subject, 1, &index) &&
         (index < 0 || (mlirShapedTypeHasRank(type) && index >= mlirShapedTypeGetRank(type)));
}

static MlirAffineMap mapOf(MlirOperation op, const char *name) {
  return mlirAffineMapAttrGetValue(attributeOf(op, name));
}

static bool isEmptyLoop(MlirOperation op) {
  if (!isNamed(op, "affine.for"))
    return false;
  MlirAffineMap lower = mapOf(op, "lowerBoundMap");
  MlirAffineMap upper = mapOf(op, "upperBoundMap");
  return mlirAffineMapIsSingleConstant(lower) && mlirAffineMapIsSingleConstant(upper) &&
         mlirAffineMapGetSingleConstantResult(lower) >= mlirAffineMapGetSingleConstantResult(upper);
}

/// In an empty range each term of a `min` or a `max` makes the others redundant, and none is left.
static bool choosesBoundInEmptyLoop(Subject subject) {
  if (mlirAffineMapGetNumResults(mapOf(subject.op, "lowerBoundMap")) == 1 &&
      mlirAffineMapGetNumResults(mapOf(subject.op, "upperBoundMap")) == 1)
    return false;
  FOR_OPERANDS (operand, subject.op)
    if (isEmptyLoop(ownerOfValue(operand)))
      return true;
  return false;
}

static bool loadsOutOfBounds(Subject subject) {
  if (!isNamed(producerAt(subject, 0), "memref.get_global"))
    return false;
  MlirAffineMap map = mapOf(subject.op, "map");
  for (intptr_t i = 0; i < mlirAffineMapGetNumResults(map); ++i) {
    MlirAffineExpr index = mlirAffineMapGetResult(map, i);
    if (mlirAffineExprIsAConstant(index) &&
        (uint64_t)mlirAffineConstantExprGetValue(index) >=
            (uint64_t)mlirShapedTypeGetDimSize(operandType(subject, 0), i))
      return true;
  }
  return false;
}

/// The operands of `scf.forall` and `scf.parallel` begin with lower bounds, upper bounds and steps.
static bool hasStepBelowOne(Subject subject) {
  MlirAttribute segments = attributeOf(subject.op, "operandSegmentSizes");
  if (!segments.ptr)
    return false;
  intptr_t first =
      mlirDenseI32ArrayGetElement(segments, 0) + mlirDenseI32ArrayGetElement(segments, 1);
  int64_t step = 0;
  for (intptr_t i = 0; i < mlirDenseI32ArrayGetElement(segments, 2); ++i)
    if (integerAt(subject, first + i, &step) && step < 1)
      return true;
  MlirAttribute steps = attributeOf(subject.op, "staticStep");
  for (intptr_t i = 0; steps.ptr && i < mlirDenseArrayGetNumElements(steps); ++i) {
    step = mlirDenseI64ArrayGetElement(steps, i);
    if (step < 1 && !mlirShapedTypeIsDynamicSize(step))
      return true;
  }
  return false;
}

// Chains that upstream follows to their end.

static bool followsEndlessAffine(Subject subject) { return leadsIntoCycle(subject.op, "affine."); }
static bool followsEndlessViews(Subject subject) { return leadsIntoCycle(subject.op, "memref."); }

static bool followsEndlessInserts(Subject subject) {
  return leadsIntoCycle(subject.op, "llvm.insertvalue");
}

static bool followsEndlessSlices(Subject subject) {
  return isNamed(producerAt(subject, 0), "tensor.pad") &&
         leadsIntoCycle(subject.op, "tensor.insert_slice");
}

typedef enum Victim { Folder = 1U, Patterns = 2U, Both = 3U } Victim;

typedef struct Hazard {
  /// How the names of the ops begin.
  const char *ops;
  Victim victim;
  bool (*applies)(Subject subject);
} Hazard;

/// tests/properties/odd.test.js looks for more. A row is as narrow as can be said briefly, since
/// results must equal native MLIR's wherever that is well defined.
static const Hazard hazards[] = {
    {"arith.addui_extended", Folder, hasPlaceholder},
    {"arith.bitcast", Folder, hasPlaceholder},
    {"", Patterns, hasMistyped},
    {"arith.", Folder, hasMistyped},
    {"llvm.or", Folder, hasMistyped},
    {"llvm.shl", Folder, hasMistyped},
    {"llvm.zext", Folder, hasMistyped},
    {"math.", Folder, hasMistyped},
    {"tensor.", Folder, hasMistyped},
    {"tensor.from_elements", Folder, hasUnfitElement},
    {"tensor.splat", Folder, hasUnfitElement},
    {"tensor.extract", Folder, hasResource},
    {"arith.", Folder, hasSparseIndices},
    {"math.", Folder, hasSparseIndices},
    {"affine.", Both, hasLeastIndex},
    {"memref.", Patterns, hasLeastIndex},
    {"scf.forall", Patterns, hasLeastIndex},
    {"tensor.", Patterns, hasLeastIndex},
    {"memref.subview", Patterns, hasPlaceholderIndex},
    {"scf.forall", Patterns, hasPlaceholderIndex},
    {"tensor.extract_slice", Patterns, hasPlaceholderIndex},
    {"tensor.insert_slice", Patterns, hasPlaceholderIndex},
    {"tensor.pad", Patterns, padsByPlaceholder},
    {"tensor.parallel_insert_slice", Patterns, hasPlaceholderIndex},

    {"arith.fpto", Folder, castsNoBits},
    {"arith.sitofp", Folder, castsNoBits},
    {"arith.uitofp", Folder, castsNoBits},
    {"arith.maxsi", Folder, choosesWithNoBits},
    {"arith.minsi", Folder, choosesWithNoBits},
    {"llvm.getelementptr", Folder, hasConstantOfNoBits},
    {"arith.cmpf", Patterns, comparesCastOfNoBits},
    {"arith.subi", Patterns, needsZeroOfUnknownShape},
    {"arith.cmpi", Folder, cancelsToUnknownShape},
    {"arith.subi", Folder, cancelsToUnknownShape},
    {"arith.xori", Folder, cancelsToUnknownShape},
    {"tensor.dim", Patterns, asksAmongUnknownSizes},

    {"tensor.collapse_shape", Both, reshapesConstantToOtherSize},
    {"tensor.expand_shape", Both, reshapesConstantToOtherSize},
    {"memref.dim", Patterns, asksForMissingDimension},
    {"tensor.dim", Patterns, asksForMissingDimension},
    {"affine.load", Folder, loadsOutOfBounds},
    {"affine.for", Folder, choosesBoundInEmptyLoop},
    {"scf.forall", Patterns, hasStepBelowOne},
    {"scf.parallel", Patterns, hasStepBelowOne},

    {"affine.", Both, followsEndlessAffine},
    {"bufferization.clone", Patterns, followsEndlessViews},
    {"llvm.extractvalue", Folder, followsEndlessInserts},
    {"tensor.insert_slice", Patterns, followsEndlessSlices},
};

/// Returns the rows for the name of `op`, then null. Each name is compared once.
static const Hazard *const *hazardsOf(MlirOperation op) {
  static VECTOR(const Hazard *) lists;
  static Map startPlusOne;
  uint64_t key = pointerKey(mlirOperationGetName(op).ptr);
  uint32_t start = mapGet(&startPlusOne, key);
  if (!start) {
    start = lists.count + 1;
    mapSet(&startPlusOne, key, start);
    for (size_t i = 0; i < sizeof hazards / sizeof *hazards; ++i)
      if (stringStartsWith(nameOf(op), hazards[i].ops))
        PUSH(lists, &hazards[i]);
    PUSH(lists, NULL);
  }
  return &lists.data[start - 1];
}

static bool isHazardous(Subject subject, Victim victim) {
  for (const Hazard *const *row = hazardsOf(subject.op); *row; ++row)
    if (((*row)->victim & victim) && (*row)->applies(subject))
      return true;
  return false;
}

/// On an op that feeds itself, arith's folders and the patterns of `arith.addi` at worst go on for
/// ever, step by step. The budget ends that, and names them.
bool hazardousToFold(MlirOperation op, const MlirAttribute *constants) {
  return isHazardous((Subject){op, constants}, Folder) ||
         (usesOwnResult(op) && !stringStartsWith(nameOf(op), "arith."));
}

bool hazardousToCanonicalize(MlirOperation op) {
  return isHazardous((Subject){op, NULL}, Patterns) ||
         (feedsItselfClosely(op) && !isNamed(op, "arith.addi"));
}
