// Asking about types, and making them.

#include "core/expressions/vocabulary.h"

#include "capi/Builtin.h"
#include "capi/IR.h"
#include "capi/Predicates.h"
#include "core/ir/context.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

static bool isSignless(MlirType type) {
  return mlirTypeIsAInteger(type) && mlirIntegerTypeIsSignless(type);
}
static bool isSigned(MlirType type) {
  return mlirTypeIsAInteger(type) && mlirIntegerTypeIsSigned(type);
}
static bool isUnsigned(MlirType type) {
  return mlirTypeIsAInteger(type) && mlirIntegerTypeIsUnsigned(type);
}
static bool hasRank(MlirType type) {
  return mlirTypeIsAShaped(type) && mlirShapedTypeHasRank(type);
}
static bool hasStaticShape(MlirType type) {
  return mlirTypeIsAShaped(type) && mlirShapedTypeHasStaticShape(type);
}

static Datum widthOf(const Datum *in) {
  if (mlirTypeIsAInteger(in->type))
    return integerDatum(mlirIntegerTypeGetWidth(in->type));
  return mlirTypeIsAFloat(in->type) ? integerDatum(mlirFloatTypeGetWidth(in->type)) : NULL_DATUM;
}

static Datum elementTypeOf(const Datum *in) {
  if (mlirTypeIsAShaped(in->type))
    return typeDatum(mlirShapedTypeGetElementType(in->type));
  if (mlirTypeIsAComplex(in->type))
    return typeDatum(mlirComplexTypeGetElementType(in->type));
  // A type of the user's may have such a method in C++.
  return mlirTypeIsADynamic(in->type) ? UNKNOWN_DATUM : NULL_DATUM;
}

static Datum shapeOf(const Datum *in) {
  Datum *sizes = NULL;
  Datum shape = listDatum(mlirShapedTypeGetRank(in->type), &sizes);
  for (size_t i = 0; i < shape.list.count; ++i)
    sizes[i] = integerDatum(mlirShapedTypeGetDimSize(in->type, (intptr_t)i));
  return shape;
}

static Datum numElementsOf(const Datum *in) {
  if (!mlirShapedTypeHasStaticShape(in->type))
    return NULL_DATUM;
  uint64_t count = 1;
  for (intptr_t i = 0; i < mlirShapedTypeGetRank(in->type); ++i)
    count *= mlirShapedTypeGetDimSize(in->type, i);
  return integerDatum((int64_t)count);
}

static Datum scalableDimsOf(const Datum *in) {
  if (!mlirTypeIsAVector(in->type))
    return NULL_DATUM;
  Datum *flags = NULL;
  Datum list = listDatum(mlirShapedTypeGetRank(in->type), &flags);
  for (size_t i = 0; i < list.list.count; ++i)
    flags[i] = integerDatum(mlirVectorTypeIsDimScalable(in->type, (intptr_t)i));
  return list;
}

static Datum typesIn(MlirType type, bool (*isOfClass)(MlirType), intptr_t (*count)(MlirType),
                     MlirType (*get)(MlirType, intptr_t)) {
  if (!isOfClass(type))
    return NULL_DATUM;
  Datum *types = NULL;
  Datum list = listDatum(count(type), &types);
  for (size_t i = 0; i < list.list.count; ++i)
    types[i] = typeDatum(get(type, (intptr_t)i));
  return list;
}

static Datum typeOfValues(const Datum *in) {
  Datum *types = NULL;
  Datum list = listDatum(in->list.count, &types);
  for (size_t i = 0; i < list.list.count; ++i) {
    if (in->list.data[i].kind != DatumValue)
      return NULL_DATUM;
    types[i] = typeDatum(mlirValueGetType(in->list.data[i].value));
  }
  return list;
}

static Datum makeInteger(const Datum *in) {
  enum { WIDEST = (1U << 24U) - 1 };
  static MlirType (*const makers[])(MlirContext, unsigned) = {
      mlirIntegerTypeGet, mlirIntegerTypeSignedGet, mlirIntegerTypeUnsignedGet};
  if ((uint64_t)in[0].integer > WIDEST || (uint64_t)in[1].integer > 2)
    return NULL_DATUM;
  return typeDatum(makers[in[1].integer](theContext, in[0].integer));
}

static Datum makeShaped(bool isVector, Datum shape, MlirType element) {
  VECTOR(int64_t) sizes = {0};
  FOR_EACH (size, shape.list)
    PUSH(sizes, size->kind == DatumInteger ? size->integer : -1);
  MlirLocation nowhere = mlirLocationUnknownGet(theContext);
  Finding finding;
  beginFinding(&finding);
  MlirType made = {NULL};
  if (isVector)
    made = mlirVectorTypeGetChecked(nowhere, (intptr_t)sizes.count, sizes.data, element);
  else
    made = mlirRankedTensorTypeGetChecked(nowhere, (intptr_t)sizes.count, sizes.data, element,
                                          (MlirAttribute){NULL});
  discardFinding(&finding);
  free(sizes.data);
  return typeDatum(made);
}

static Datum parseType(const Datum *in) {
  Finding finding;
  beginFinding(&finding);
  MlirType type = mlirTypeParseGet(theContext, in->string);
  discardFinding(&finding);
  return type.ptr ? typeDatum(type) : UNKNOWN_DATUM;
}

static Datum isOpaqueNamed(const Datum *in) {
  return integerDatum(
      mlirTypeIsAOpaque(in->type) &&
      mlirStringRefEqual(mlirOpaqueTypeGetDialectNamespace(in->type), in[1].string) &&
      mlirStringRefEqual(mlirOpaqueTypeGetData(in->type), in[2].string));
}

WORD(isOfKind, integerDatum(mlirStringRefEqual(mlirTypeGetKindName(in->type), in[1].string)))
WORD(typeOfValue, typeDatum(mlirValueGetType(in->value)))
WORD(typeOfAttribute, typeDatum(mlirAttributeGetTypeOrNull(in->attribute)))
WORD(typeOfResult, mlirOperationGetNumResults(in->op) == 1
                       ? typeDatum(mlirValueGetType(mlirOperationGetResult(in->op, 0)))
                       : NULL_DATUM)
WORD(typeItself, in[0])
WORD(rankOf, integerDatum(mlirShapedTypeGetRank(in->type)))
WORD(tupleTypes,
     typesIn(in->type, mlirTypeIsATuple, mlirTupleTypeGetNumTypes, mlirTupleTypeGetType))
WORD(inputTypes,
     typesIn(in->type, mlirTypeIsAFunction, mlirFunctionTypeGetNumInputs, mlirFunctionTypeGetInput))
WORD(resultTypes, typesIn(in->type, mlirTypeIsAFunction, mlirFunctionTypeGetNumResults,
                          mlirFunctionTypeGetResult))
WORD(broadcast, typeDatum(mlirTypeGetBroadcasted(in[0].type, in[1].type)))
WORD(withElement, typeDatum(mlirShapedTypeWithElementType(in[0].type, in[1].type)))
WORD(makeTensor, makeShaped(false, in[0], in[1].type))
WORD(makeVector, makeShaped(true, in[0], in[1].type))
WORD(makeComplex, mlirTypeIsAInteger(in->type) || mlirTypeIsAFloat(in->type)
                      ? typeDatum(mlirComplexTypeGet(in->type))
                      : NULL_DATUM)

static Datum flattenedTypes(const Datum *in) {
  Datum parts = tupleTypes(in);
  VECTOR(Datum) leaves = {0};
  for (size_t i = 0; parts.kind == DatumList && i < parts.list.count; ++i) {
    Datum inner = flattenedTypes(&parts.list.data[i]);
    if (inner.kind != DatumList)
      PUSH(leaves, parts.list.data[i]);
    for (size_t j = 0; inner.kind == DatumList && j < inner.list.count; ++j)
      PUSH(leaves, inner.list.data[j]);
  }
  Datum *elements = NULL;
  Datum list = listDatum(leaves.count, &elements);
  for (size_t i = 0; i < leaves.count; ++i)
    elements[i] = leaves.data[i];
  free(leaves.data);
  return parts.kind == DatumList ? list : NULL_DATUM;
}

const Word typeWords[] = {
    TYPE_TEST("isa<IntegerType>", mlirTypeIsAInteger),
    TYPE_TEST("isa<IndexType>", mlirTypeIsAIndex),
    TYPE_TEST("isa<FloatType>", mlirTypeIsAFloat),
    TYPE_TEST("isa<NoneType>", mlirTypeIsANone),
    TYPE_TEST("isa<ComplexType>", mlirTypeIsAComplex),
    TYPE_TEST("isa<FunctionType>", mlirTypeIsAFunction),
    TYPE_TEST("isa<TupleType>", mlirTypeIsATuple),
    TYPE_TEST("isa<OpaqueType>", mlirTypeIsAOpaque),
    TYPE_TEST("isa<ShapedType>", mlirTypeIsAShaped),
    TYPE_TEST("isa<VectorType>", mlirTypeIsAVector),
    TYPE_TEST("isa<TensorType>", mlirTypeIsATensor),
    TYPE_TEST("isa<RankedTensorType>", mlirTypeIsARankedTensor),
    TYPE_TEST("isa<UnrankedTensorType>", mlirTypeIsAUnrankedTensor),
    TYPE_TEST("isa<MemRefType>", mlirTypeIsAMemRef),
    TYPE_TEST("isa<UnrankedMemRefType>", mlirTypeIsAUnrankedMemRef),
    TYPE_TEST("isa<MemRefElementTypeInterface>", mlirTypeIsAMemRefElementInterface),
    TYPE_TEST("hasTrait<ValueSemantics>", mlirTypeHasValueSemantics),
    TYPE_TEST("isCompatibleType", mlirTypeIsLLVMCompatible),
    TYPE_TEST("isStrided", mlirTypeIsAStridedMemRef),
    TYPE_TEST("isSignlessInteger", isSignless),
    TYPE_TEST("isSignedInteger", isSigned),
    TYPE_TEST("isUnsignedInteger", isUnsigned),
    TYPE_TEST("hasRank", hasRank),
    TYPE_TEST("hasStaticShape", hasStaticShape),
    CALL("labIsTypeKind", "Ts", isOfKind),
    CALL("isOpaqueTypeWithName", "Tss", isOpaqueNamed),
    CALL("getType", "V", typeOfValue),
    CALL("getType", "O", typeOfResult),
    CALL("getType", "A", typeOfAttribute),
    CALL("getType", "L", typeOfValues),
    CALL("labTypeOf", "T", typeItself),
    CALL("labTypeOf", "V", typeOfValue),
    CALL("labTypeOf", "A", typeOfAttribute),
    CALL("getWidth", "T", widthOf),
    CALL("getElementType", "T", elementTypeOf),
    CALL("getRank", "R", rankOf),
    CALL("getShape", "R", shapeOf),
    CALL("getNumElements", "R", numElementsOf),
    CALL("getScalableDims", "T", scalableDimsOf),
    CALL("getTypes", "T", tupleTypes),
    CALL("getTypes", "L", typeOfValues),
    CALL("getFlattenedTypes", "T", flattenedTypes),
    CALL("getInputs", "T", inputTypes),
    CALL("labFunctionResults", "T", resultTypes),
    CALL("getBroadcastedType", "TT", broadcast),
    CALL("clone", "ST", withElement),
    CALL("labType", "s", parseType),
    CALL("labIntegerType", "ii", makeInteger),
    CALL("ComplexType::get", "T", makeComplex),
    CALL("RankedTensorType::get", "LT", makeTensor),
    CALL("VectorType::get", "LT", makeVector),
    {0},
};
