#include "core/programs/bounds.h"

#include "capi/Running.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/machine/assertions.h"
#include "core/programs/building.h"
#include "mlir-c/AffineExpr.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

#define NO_VALUE ((MlirValue){NULL})

static MlirType wordType(void) { return mlirIntegerTypeGet(theContext, 64); }

static MlirValue buildNumber(MlirOperation place, MlirType type, int64_t number) {
  Blueprint constant = {"arith.constant",
                        .attributes = {{"value", mlirIntegerAttrGet(type, number)}}};
  return buildValue(place, constant, NO_VALUE, type);
}

static MlirValue asWord(MlirOperation place, MlirValue value) {
  return mlirTypeIsAIndex(mlirValueGetType(value))
             ? buildValue(place, (Blueprint){.name = "arith.index_cast"}, value, wordType())
             : value;
}

static bool isStaticIn(MlirValue memref, intptr_t dimension) {
  MlirType type = mlirValueGetType(memref);
  return mlirShapedTypeHasRank(type) && !mlirShapedTypeIsDynamicDim(type, dimension);
}

static MlirValue buildSize(MlirOperation place, MlirValue memref, intptr_t dimension) {
  if (isStaticIn(memref, dimension))
    return buildNumber(place, wordType(),
                       mlirShapedTypeGetDimSize(mlirValueGetType(memref), dimension));
  MlirType index = mlirIndexTypeGet(theContext);
  MlirValue operands[] = {memref, buildNumber(place, index, dimension)};
  return asWord(place,
                buildValue(place,
                           (Blueprint){mlirTypeIsATensor(mlirValueGetType(memref)) ? "tensor.dim"
                                                                                   : "memref.dim",
                                       .operands = {operands, 2}},
                           NO_VALUE, index));
}

static void buildAssertion(MlirOperation place, const char *name, const MlirValue *operands,
                           size_t count, const char *format, ...) {
  Text message = {0};
  va_list arguments;
  va_start(arguments, format);
  textFormatList(&message, format, arguments);
  va_end(arguments);
  if (count > 0)
    buildBefore(place, (Blueprint){"llvm.call_intrinsic",
                                   {operands, count},
                                   .attributes = {{"intrin", textAttribute(stringRef(name))},
                                                  {"msg", textAttribute(textRef(&message))}}});
  free(message.data);
}

#define ASSERT_SAME(place, first, second, ...) \
  buildAssertion(place, ASSERT_SAME_SIZE, (MlirValue[]){first, second}, 2, __VA_ARGS__)

static intptr_t rankOf(MlirValue memref) {
  MlirType type = mlirValueGetType(memref);
  return mlirTypeIsAMemRef(type) ? mlirShapedTypeGetRank(type) : 0;
}

static void assertSlice(MlirOperation subview) {
  static const char *const lists[] = {"static_offsets", "static_sizes", "static_strides"};
  MlirValue source = mlirOperationGetOperand(subview, 0);
  intptr_t rank = rankOf(source);
  MlirValue *operands = calloc((4 * rank) + 1, sizeof *operands);
  intptr_t nextDynamic = 1;
  for (int list = 0; list < 3; ++list)
    for (intptr_t i = 0; i < rank; ++i) {
      int64_t number = mlirDenseI64ArrayGetElement(attributeOf(subview, lists[list]), i);
      operands[(4 * i) + list] =
          mlirShapedTypeIsDynamicSize(number)
              ? asWord(subview, mlirOperationGetOperand(subview, nextDynamic++))
              : buildNumber(subview, wordType(), number);
    }
  for (intptr_t i = 0; i < rank; ++i)
    operands[(4 * i) + 3] = buildSize(subview, source, i);
  buildAssertion(subview, ASSERT_SLICE, operands, 4 * rank, "slice");
  free(operands);
}

static void assertCast(MlirOperation cast) {
  MlirValue source = mlirOperationGetOperand(cast, 0);
  MlirValue result = mlirOperationGetResult(cast, 0);
  if (mlirTypeIsAUnrankedMemRef(mlirValueGetType(source))) {
    MlirValue rank =
        buildValue(cast, (Blueprint){.name = "memref.rank"}, source, mlirIndexTypeGet(theContext));
    ASSERT_SAME(cast, asWord(cast, rank), buildNumber(cast, wordType(), rankOf(result)),
                "the rank before and after this cast");
  }
  for (intptr_t i = 0; i < rankOf(result); ++i)
    if (isStaticIn(result, i) && !isStaticIn(source, i))
      ASSERT_SAME(cast, buildSize(cast, source, i), buildSize(cast, result, i),
                  "dimension %d before and after this cast", (int)i);
}

static void assertCopy(MlirOperation copy) {
  MlirValue source = mlirOperationGetOperand(copy, 0);
  MlirValue target = mlirOperationGetOperand(copy, 1);
  for (intptr_t i = 0; i < rankOf(source) && i < rankOf(target); ++i)
    if (!isStaticIn(source, i) || !isStaticIn(target, i))
      ASSERT_SAME(copy, buildSize(copy, source, i), buildSize(copy, target, i),
                  "dimension %d of the source and of the target", (int)i);
}

static void assertExpansion(MlirOperation expand) {
  MlirValue source = mlirOperationGetOperand(expand, 0);
  MlirAttribute groups = attributeOf(expand, "reassociation");
  MlirAttribute sizes = attributeOf(expand, "static_output_shape");
  intptr_t nextSize = 0;
  intptr_t nextDynamic = 1;
  for (intptr_t i = 0; i < rankOf(source); ++i) {
    MlirValue factors[] = {buildNumber(expand, wordType(), 1), NO_VALUE};
    for (intptr_t left = mlirArrayAttrGetNumElements(mlirArrayAttrGetElement(groups, i)); left > 0;
         --left) {
      int64_t size = mlirDenseI64ArrayGetElement(sizes, nextSize++);
      factors[1] = mlirShapedTypeIsDynamicSize(size)
                       ? asWord(expand, mlirOperationGetOperand(expand, nextDynamic++))
                       : buildNumber(expand, wordType(), size);
      factors[0] = buildValue(expand, (Blueprint){"arith.muli", .operands = {factors, 2}}, NO_VALUE,
                              wordType());
    }
    ASSERT_SAME(expand, buildSize(expand, source, i), factors[0],
                "dimension %d and the product of those that it becomes", (int)i);
  }
}

/// The dimensions that one loop runs through must be equal.
static void assertLoopSizes(MlirOperation op, MlirAttribute maps) {
  struct Use {
    MlirValue operand;
    int number, dimension;
  } *firstUses = NULL;
  FOR_OPERANDS (operand, op) {
    MlirAffineMap map = mlirAffineMapAttrGetValue(mlirArrayAttrGetElement(maps, operandIndex));
    firstUses = firstUses ? firstUses : calloc(mlirAffineMapGetNumDims(map) + 1, sizeof *firstUses);
    for (int i = 0; i < rankOf(operand); ++i) {
      MlirAffineExpr index = mlirAffineMapGetResult(map, i);
      struct Use *first =
          mlirAffineExprIsADim(index) ? &firstUses[mlirAffineDimExprGetPosition(index)] : NULL;
      if (first && !first->operand.ptr)
        *first = (struct Use){operand, (int)operandIndex, i};
      else if (first)
        ASSERT_SAME(op, buildSize(op, first->operand, first->dimension), buildSize(op, operand, i),
                    "dimension %d of operand %d and dimension %d of operand %d", first->dimension,
                    first->number, i, (int)operandIndex);
    }
  }
  free(firstUses);
}

static void assertSizes(MlirOperation allocation) {
  MlirValue result = mlirOperationGetResult(allocation, 0);
  for (intptr_t i = 0, next = 0; i < rankOf(result); ++i)
    if (!isStaticIn(result, i))
      buildAssertion(allocation, ASSERT_NOT_NEGATIVE,
                     (MlirValue[]){asWord(allocation, mlirOperationGetOperand(allocation, next++))},
                     1, "the size of dimension %d", (int)i);
}

/// Returns how many elements a transfer must find in a dimension of its memref.
static int64_t lengthOfTransfer(MlirOperation transfer, MlirType vector, intptr_t dimension) {
  MlirAffineMap map = mlirAffineMapAttrGetValue(attributeOf(transfer, "permutation_map"));
  MlirAttribute inBounds = attributeOf(transfer, "in_bounds");
  for (intptr_t i = 0; i < mlirAffineMapGetNumResults(map); ++i) {
    MlirAffineExpr source = mlirAffineMapGetResult(map, i);
    if (!mlirAffineExprIsADim(source) || mlirAffineDimExprGetPosition(source) != dimension)
      continue;
    bool isInBounds = inBounds.ptr && mlirBoolAttrGetValue(mlirArrayAttrGetElement(inBounds, i));
    return isInBounds ? mlirShapedTypeGetDimSize(vector, i) : 0;
  }
  return 1;
}

/// A plain load or store must only start inside its memref, and a mask may cover up anything.
static void assertVectorAccess(MlirOperation op, bool isTransfer, bool isStore) {
  MlirValue memref = mlirOperationGetOperand(op, isStore);
  MlirType vector =
      mlirValueGetType(isStore ? mlirOperationGetOperand(op, 0) : mlirOperationGetResult(op, 0));
  intptr_t rank = rankOf(memref);
  if (mlirOperationGetNumOperands(op) > rank + (isStore || isTransfer ? 2 : 1) ||
      isNamed(mlirOperationGetParentOperation(op), "vector.mask") ||
      mlirTypeIsAVector(mlirShapedTypeGetElementType(mlirValueGetType(memref))))
    return;
  Values operands = {0};
  for (intptr_t i = 0; i < rank; ++i) {
    MlirValue index = asWord(op, mlirOperationGetOperand(op, isStore + 1 + i));
    int64_t length = isTransfer ? lengthOfTransfer(op, vector, i) : 1;
    if (length == 0)
      buildAssertion(op, ASSERT_NOT_NEGATIVE, &index, 1, "the index in dimension %d", (int)i);
    PUSH(operands, index);
    PUSH(operands, buildNumber(op, wordType(), length));
    PUSH(operands, buildNumber(op, wordType(), 1));
    PUSH(operands, buildSize(op, memref, i));
  }
  buildAssertion(op, ASSERT_SLICE, operands.data, operands.count, "vector");
  free(operands.data);
}

static void assertPacking(MlirOperation op) {
  bool isPack = isNamed(op, "tensor.pack");
  if (!isPack && !isNamed(op, "tensor.unpack"))
    return;
  MlirValue plain = mlirOperationGetOperand(op, !isPack);
  MlirValue packed = mlirOperationGetOperand(op, isPack);
  MlirAttribute tiled = attributeOf(op, "inner_dims_pos");
  MlirAttribute order = attributeOf(op, "outer_dims_perm");
  bool isPadded =
      !isPack || mlirDenseI32ArrayGetElement(attributeOf(op, "operandSegmentSizes"), 2) > 0;
  intptr_t rank = mlirShapedTypeGetRank(mlirValueGetType(plain));
  for (intptr_t outer = 0; outer < rank; ++outer) {
    intptr_t i = order.ptr && mlirDenseArrayGetNumElements(order) > 0
                     ? mlirDenseI64ArrayGetElement(order, outer)
                     : outer;
    MlirValue sizes[] = {buildSize(op, plain, i), buildSize(op, packed, outer)};
    for (intptr_t tile = 0; tile < mlirDenseArrayGetNumElements(tiled); ++tile) {
      if (mlirDenseI64ArrayGetElement(tiled, tile) != i)
        continue;
      MlirValue pair[] = {sizes[!isPadded], buildSize(op, packed, rank + tile)};
      Blueprint scaling = {isPadded ? "arith.ceildivui" : "arith.muli", .operands = {pair, 2}};
      sizes[!isPadded] = buildValue(op, scaling, NO_VALUE, wordType());
    }
    // A static shape may have tiles that are all padding.
    if (!isStaticIn(plain, i) || !isStaticIn(packed, outer))
      ASSERT_SAME(op, sizes[0], sizes[1], "what the two tensors give for dimension %d", (int)i);
  }
}

static void assertShapesOf(MlirOperation op) {
  MlirAttribute maps = mlirLinalgOpGetIndexingMaps(op);
  bool isTransfer = isNamed(op, "vector.transfer_read") || isNamed(op, "vector.transfer_write");
  bool isStore = isNamed(op, "vector.store") || isNamed(op, "vector.transfer_write");
  if (maps.ptr)
    assertLoopSizes(op, maps);
  else if (isTransfer || isStore || isNamed(op, "vector.load"))
    assertVectorAccess(op, isTransfer, isStore);
  else if (isNamed(op, "memref.subview"))
    assertSlice(op);
  else if (isNamed(op, "memref.cast"))
    assertCast(op);
  else if (isNamed(op, "memref.copy"))
    assertCopy(op);
  else if (isNamed(op, "memref.expand_shape"))
    assertExpansion(op);
  else if (isNamed(op, "memref.alloc") || isNamed(op, "memref.alloca"))
    assertSizes(op);
  else if (isNamed(op, "scf.for") &&
           mlirTypeIsAIndex(mlirValueGetType(mlirOperationGetOperand(op, 2))))
    buildAssertion(op, ASSERT_POSITIVE, (MlirValue[]){asWord(op, mlirOperationGetOperand(op, 2))},
                   1, "the step of a loop");
}

static void assertBoundsOf(MlirOperation op) {
  bool takesValue = isNamed(op, "memref.store") || isNamed(op, "memref.atomic_rmw");
  if (!takesValue && !isNamed(op, "memref.load"))
    return;
  MlirValue memref = mlirOperationGetOperand(op, takesValue);
  Values operands = {0};
  for (intptr_t i = 0; i < rankOf(memref); ++i) {
    PUSH(operands, asWord(op, mlirOperationGetOperand(op, takesValue + 1 + i)));
    PUSH(operands, buildSize(op, memref, i));
  }
  buildAssertion(op, ASSERT_IN_BOUNDS, operands.data, operands.count, "");
  free(operands.data);
}

static void keepAssertion(MlirOperation op) {
  if (!isNamed(op, "cf.assert"))
    return;
  buildAssertion(op, ASSERT_TRUE, (MlirValue[]){mlirOperationGetOperand(op, 0)}, 1, "%S",
                 mlirStringAttrGetValue(attributeOf(op, "msg")));
  mlirOperationDestroy(op);
}

static void forEachOp(MlirOperation module, void (*visit)(MlirOperation)) {
  Operations ops = collectOperations(module, MlirWalkPreOrder);
  FOR_EACH (op, ops)
    visit(*op);
  free(ops.data);
}

void assertBeforeLowering(MlirOperation module) {
  forEachOp(module, assertPacking);
  forEachOp(module, keepAssertion);
}
void assertShapes(MlirOperation module) { forEachOp(module, assertShapesOf); }
void assertBounds(MlirOperation module) { forEachOp(module, assertBoundsOf); }
