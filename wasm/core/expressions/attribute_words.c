// Asking about attributes, and making them and the user's own types.

#include "core/expressions/vocabulary.h"

#include "capi/Builtin.h"
#include "capi/Folding.h"
#include "capi/IR.h"
#include "core/ir/context.h"
#include "core/ir/pdl_values.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

static bool hasType(MlirAttribute attribute) { return mlirAttributeGetTypeOrNull(attribute).ptr; }

static Datum parseAttribute(const Datum *in) {
  Finding finding;
  beginFinding(&finding);
  MlirAttribute attribute = mlirAttributeParseGet(theContext, in->string);
  discardFinding(&finding);
  return attribute.ptr ? attributeDatum(attribute) : UNKNOWN_DATUM;
}

static Datum makeNumber(const Datum *in) {
  MlirType type = in->type;
  unsigned width = mlirScalarTypeGetWidth(type);
  bool isFloat = mlirTypeIsAFloat(type);
  if (width == 0 || (!isFloat && width > 128))
    return UNKNOWN_DATUM;
  return attributeDatum(
      storedAs(&(Syntax){.kind = isFloat ? SyntaxFloat : SyntaxInteger, .type = type}, in[1]));
}

/// Returns -1 unless dense elements can have the type.
static int64_t countElements(MlirType type) {
  int64_t count = 1;
  if (!mlirShapedTypeHasStaticShape(type) || !(mlirTypeIsATensor(type) || mlirTypeIsAVector(type)))
    return -1;
  bool overflows = false;
  for (intptr_t i = 0; !overflows && i < mlirShapedTypeGetRank(type); ++i)
    overflows = __builtin_mul_overflow(count, mlirShapedTypeGetDimSize(type, i), &count);
  return overflows ? -1 : count;
}

static Datum makeDenseElements(const Datum *in) {
  Datum given = in[1].kind == DatumList ? in[1] : (Datum){.list = {&in[1], 1}};
  MlirType element = mlirShapedTypeGetElementType(in->type);
  int64_t count = countElements(in->type);
  bool fits = count > 0 && (given.list.count == 1 || given.list.count == (uint64_t)count);
  VECTOR(MlirAttribute) numbers = {0};
  FOR_EACH (one, given.list) {
    Datum content = one->kind == DatumAttribute ? contentOf(one->attribute) : *one;
    Datum number = makeNumber((Datum[]){typeDatum(element), content});
    fits &= number.kind == DatumAttribute;
    PUSH(numbers, number.attribute);
  }
  Datum made = UNKNOWN_DATUM;
  if (fits)
    made =
        attributeDatum(mlirDenseElementsAttrGet(in->type, (intptr_t)numbers.count, numbers.data));
  free(numbers.data);
  return made;
}

static Datum reshape(const Datum *in) {
  MlirType type = in[1].type;
  int64_t count = countElements(type);
  if (!mlirAttributeIsADenseElements(in[0].attribute) || count < 0)
    return UNKNOWN_DATUM;
  MlirType element = mlirShapedTypeGetElementType(mlirAttributeGetType(in[0].attribute));
  // Upstream asserts that the number is the same, but its own Toy reshapes splats.
  bool fits = count == mlirElementsAttrGetNumElements(in[0].attribute) ||
              mlirDenseElementsAttrIsSplat(in[0].attribute);
  return fits && mlirTypeEqual(element, mlirShapedTypeGetElementType(type))
             ? attributeDatum(mlirDenseElementsAttrReshapeGet(in[0].attribute, type))
             : UNKNOWN_DATUM;
}

static Datum makeDenseArray(const Datum *in) {
  Text text = {0};
  textFormat(&text, "array<%S", in->string);
  bool isSound = true;
  FOR_EACH (element, in[1].list) {
    MlirType type = element->kind == DatumFloat || stringStartsWith(in->string, "f")
                        ? mlirF64TypeGet(theContext)
                        : mlirIntegerTypeGet(theContext, stringIs(in->string, "i1") ? 1 : 64);
    Datum number = makeNumber((Datum[]){typeDatum(type), *element});
    isSound &= number.kind == DatumAttribute;
    textFormat(&text, element == in[1].list.data ? ": " : ", ");
    if (isSound)
      mlirScalarAttrPrintValue(number.attribute, textAppend, &text);
  }
  textFormat(&text, ">");
  PUSH(text, '\0');
  Datum array = isSound ? parseAttribute(&(Datum){.string = stringRef(text.data)}) : NULL_DATUM;
  free(text.data);
  return array;
}

static MlirAttribute instanceIn(Datum datum) {
  if (datum.kind == DatumType && mlirTypeIsADynamic(datum.type))
    return mlirTypeAttrGet(datum.type);
  return datum.kind == DatumAttribute && mlirAttributeIsADynamic(datum.attribute)
             ? datum.attribute
             : (MlirAttribute){NULL};
}

static Datum fromStored(const Syntax *syntax, MlirAttribute stored) {
  if (syntax->kind == SyntaxOptional)
    return fromStored(syntax->element, stored);
  if (syntax->kind == SyntaxAttribute || syntax->kind == SyntaxDenseArray)
    return attributeDatum(stored);
  Datum content = contentOf(stored);
  for (size_t i = 0;
       syntax->kind == SyntaxList && content.kind == DatumList && i < content.list.count; ++i)
    ((Datum *)content.list.data)[i] = fromStored(syntax->element, content.list.data[i].attribute);
  return content;
}

static Datum parameterOf(const Datum *in) {
  MlirAttribute instance = instanceIn(in[0]);
  const KindDefinition *kind = instance.ptr ? kindOf(instance) : NULL;
  if (!kind)
    return NULL_DATUM;
  AttributeList all = parametersOf(instance);
  if (all.count != kind->parameters.count || (uint64_t)in[1].integer >= all.count)
    return UNKNOWN_DATUM;
  return fromStored(&kind->parameters.data[in[1].integer].syntax, all.data[in[1].integer]);
}

static Datum valueIn(const Datum *in) {
  if (mlirAttributeIsADynamic(in->attribute))
    return parameterOf((Datum[]){in[0], integerDatum(0)});
  Datum content = contentOf(in->attribute);
  return content.kind == DatumAttribute ? UNKNOWN_DATUM : content;
}

static Datum makeInstance(const Datum *in) {
  const KindDefinition *kind = kindNamed(identifier(in->string));
  if (!kind || (kind->keepsText && in[1].list.count > 0) ||
      kind->parameters.count != in[1].list.count)
    return UNKNOWN_DATUM;
  VECTOR(MlirAttribute) parameters = {0};
  bool allFit = true;
  for (size_t i = 0; i < kind->parameters.count; ++i) {
    const Field *field = &kind->parameters.data[i];
    MlirAttribute stored = storedAs(&field->syntax, in[1].list.data[i]);
    allFit &= stored.ptr || (field->isOptional && in[1].list.data[i].kind == DatumNull);
    PUSH(parameters, stored.ptr ? stored : absentAttribute());
  }
  Finding finding;
  beginFinding(&finding);
  MlirAttribute instance = {NULL};
  if (allFit)
    instance = instantiateKind(kind, (AttributeList){parameters.data, parameters.count},
                               mlirLocationUnknownGet(theContext));
  discardFinding(&finding);
  free(parameters.data);
  return instance.ptr && kind->handle.isType ? contentOf(instance) : attributeDatum(instance);
}

WORD(isOfKind,
     integerDatum(mlirStringRefEqual(mlirAttributeGetKindName(in->attribute), in[1].string)))
WORD(makeString, attributeDatum(mlirStringAttrGet(theContext, in->string)))
WORD(makeSymbolRef, attributeDatum(mlirFlatSymbolRefAttrGet(theContext, in->string)))
WORD(makeType, attributeDatum(mlirTypeAttrGet(in->type)))
WORD(makeArray, attributeDatum(storedAs(&(Syntax){.kind = SyntaxList,
                                                  .element = &(Syntax){.kind = SyntaxAttribute}},
                                        in[0])))
WORD(attributeOfOp, attributeDatum(mlirOperationGetAttributeByName(in->op, in[1].string)))
WORD(entryOf, mlirAttributeIsADictionary(in->attribute)
                  ? attributeDatum(mlirDictionaryAttrGetElementByName(in->attribute, in[1].string))
                  : NULL_DATUM)

const Word attributeWords[] = {
    ATTRIBUTE_TEST("isa<IntegerAttr>", mlirAttributeIsAInteger),
    ATTRIBUTE_TEST("isa<BoolAttr>", mlirAttributeIsABool),
    ATTRIBUTE_TEST("isa<FloatAttr>", mlirAttributeIsAFloat),
    ATTRIBUTE_TEST("isa<StringAttr>", mlirAttributeIsAString),
    ATTRIBUTE_TEST("isa<TypeAttr>", mlirAttributeIsAType),
    ATTRIBUTE_TEST("isa<UnitAttr>", mlirAttributeIsAUnit),
    ATTRIBUTE_TEST("isa<ArrayAttr>", mlirAttributeIsAArray),
    ATTRIBUTE_TEST("isa<DictionaryAttr>", mlirAttributeIsADictionary),
    ATTRIBUTE_TEST("isa<AffineMapAttr>", mlirAttributeIsAAffineMap),
    ATTRIBUTE_TEST("isa<IntegerSetAttr>", mlirAttributeIsAIntegerSet),
    ATTRIBUTE_TEST("isa<LocationAttr>", mlirAttributeIsALocation),
    ATTRIBUTE_TEST("isa<SymbolRefAttr>", mlirAttributeIsASymbolRef),
    ATTRIBUTE_TEST("isa<FlatSymbolRefAttr>", mlirAttributeIsAFlatSymbolRef),
    ATTRIBUTE_TEST("isa<TypedAttr>", hasType),
    ATTRIBUTE_TEST("isa<ElementsAttr>", mlirAttributeIsAElements),
    ATTRIBUTE_TEST("isa<DenseElementsAttr>", mlirAttributeIsADenseElements),
    ATTRIBUTE_TEST("isa<DenseIntElementsAttr>", mlirAttributeIsADenseIntElements),
    ATTRIBUTE_TEST("isa<DenseFPElementsAttr>", mlirAttributeIsADenseFPElements),
    ATTRIBUTE_TEST("isa<DenseBoolArrayAttr>", mlirAttributeIsADenseBoolArray),
    ATTRIBUTE_TEST("isa<DenseI8ArrayAttr>", mlirAttributeIsADenseI8Array),
    ATTRIBUTE_TEST("isa<DenseI16ArrayAttr>", mlirAttributeIsADenseI16Array),
    ATTRIBUTE_TEST("isa<DenseI32ArrayAttr>", mlirAttributeIsADenseI32Array),
    ATTRIBUTE_TEST("isa<DenseI64ArrayAttr>", mlirAttributeIsADenseI64Array),
    ATTRIBUTE_TEST("isa<DenseF32ArrayAttr>", mlirAttributeIsADenseF32Array),
    ATTRIBUTE_TEST("isa<DenseF64ArrayAttr>", mlirAttributeIsADenseF64Array),
    CALL("labIsAttributeKind", "As", isOfKind),
    CALL("getValue", "A", valueIn),
    CALL("labEntry", "As", entryOf),
    CALL("labEntry", "Os", attributeOfOp),
    CALL("labParameter", "?i", parameterOf),
    CALL("labAttribute", "s", parseAttribute),
    CALL("labNumberAttr", "Tn", makeNumber),
    CALL("labStringAttr", "s", makeString),
    CALL("labSymbolRef", "s", makeSymbolRef),
    CALL("labArrayAttr", "L", makeArray),
    CALL("DenseElementsAttr::get", "R?", makeDenseElements),
    CALL("reshape", "AR", reshape),
    CALL("labDenseArray", "sL", makeDenseArray),
    CALL("TypeAttr::get", "T", makeType),
    CALL("labInstance", "sL", makeInstance),
    {0},
};
