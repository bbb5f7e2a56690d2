#include "core/expressions/data.h"

#include "capi/Builtin.h"
#include "capi/Folding.h"
#include "capi/IR.h"
#include "core/ir/context.h"
#include "core/ir/pdl_values.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

static Arena arena;
static int depth;

void dataBegin(void) { ++depth; }

void dataEnd(void) {
  if (--depth == 0 && arena.count > 0)
    arenaReset(&arena);
}

Datum listDatum(size_t count, Datum **elements) {
  *elements = arenaAllocate(&arena, count, sizeof **elements);
  return (Datum){.kind = DatumList, .list = {*elements, count}};
}

Datum attributeDatum(MlirAttribute attribute) {
  return isAbsent(attribute) ? NULL_DATUM : pointerDatum(DatumAttribute, attribute.ptr);
}

static Datum denseElement(MlirAttribute array, intptr_t index) {
  if (mlirAttributeIsADenseF32Array(array))
    return (Datum){.kind = DatumFloat, .real = mlirDenseF32ArrayGetElement(array, index)};
  if (mlirAttributeIsADenseF64Array(array))
    return (Datum){.kind = DatumFloat, .real = mlirDenseF64ArrayGetElement(array, index)};
  if (mlirAttributeIsADenseI64Array(array))
    return integerDatum(mlirDenseI64ArrayGetElement(array, index));
  if (mlirAttributeIsADenseI32Array(array))
    return integerDatum(mlirDenseI32ArrayGetElement(array, index));
  if (mlirAttributeIsADenseI16Array(array))
    return integerDatum(mlirDenseI16ArrayGetElement(array, index));
  if (mlirAttributeIsADenseI8Array(array))
    return integerDatum(mlirDenseI8ArrayGetElement(array, index));
  return mlirAttributeIsADenseBoolArray(array)
             ? integerDatum(mlirDenseBoolArrayGetElement(array, index))
             : UNKNOWN_DATUM;
}

Datum elementsOf(Datum datum) {
  if (datum.kind != DatumAttribute)
    return datum.kind == DatumList ? datum : NULL_DATUM;
  MlirAttribute array = datum.attribute;
  bool isDense = stringIs(mlirAttributeGetKindName(array), "builtin.dense_array");
  if (!isDense && !mlirAttributeIsAArray(array))
    return NULL_DATUM;
  Datum *elements = NULL;
  Datum list =
      listDatum(isDense ? mlirDenseArrayGetNumElements(array) : mlirArrayAttrGetNumElements(array),
                &elements);
  for (intptr_t i = 0; i < (intptr_t)list.list.count; ++i)
    elements[i] =
        isDense ? denseElement(array, i) : attributeDatum(mlirArrayAttrGetElement(array, i));
  return list;
}

static Datum integerIn(MlirAttribute attribute) {
  MlirType type = mlirAttributeGetType(attribute);
  unsigned width = mlirScalarTypeGetWidth(type);
  if (width == 0 || width > 64)
    return UNKNOWN_DATUM;
  uint64_t bits = (uint64_t)mlirScalarAttrGetBits(attribute);
  if (width == 1 || (mlirTypeIsAInteger(type) && mlirIntegerTypeIsUnsigned(type)))
    return integerDatum((int64_t)bits);
  return (Datum){.kind = DatumInteger,
                 .width = width,
                 .integer = (int64_t)(bits << (64 - width)) >> (64 - width)};
}

Datum contentOf(MlirAttribute attribute) {
  if (isAbsent(attribute))
    return NULL_DATUM;
  if (mlirAttributeIsAInteger(attribute))
    return integerIn(attribute);
  if (mlirAttributeIsAFloat(attribute))
    return (Datum){.kind = DatumFloat, .real = mlirFloatAttrGetValueDouble(attribute)};
  if (mlirAttributeIsAString(attribute))
    return (Datum){.kind = DatumString, .string = mlirStringAttrGetValue(attribute)};
  if (mlirAttributeIsAFlatSymbolRef(attribute))
    return (Datum){.kind = DatumString, .string = mlirFlatSymbolRefAttrGetValue(attribute)};
  if (mlirAttributeIsAType(attribute))
    return typeDatum(mlirTypeAttrGetValue(attribute));
  Datum elements = elementsOf(attributeDatum(attribute));
  return elements.kind == DatumList ? elements : attributeDatum(attribute);
}

static MlirAttribute listStoredAs(const Syntax *element, Datum list) {
  MlirAttribute *elements = arenaAllocate(&arena, list.list.count, sizeof *elements);
  for (size_t i = 0; i < list.list.count; ++i) {
    elements[i] = storedAs(element, list.list.data[i]);
    if (isAbsent(elements[i]))
      return (MlirAttribute){NULL};
  }
  return mlirArrayAttrGet(theContext, (intptr_t)list.list.count, elements);
}

MlirAttribute storedAs(const Syntax *syntax, Datum datum) {
  if (syntax->kind == SyntaxOptional)
    return storedAs(syntax->element, datum);
  if (datum.kind == DatumAttribute)
    return datum.attribute;
  if (syntax->kind == SyntaxList && datum.kind == DatumList)
    return listStoredAs(syntax->element, datum);
  if (syntax->kind == SyntaxType && datum.kind == DatumType)
    return mlirTypeAttrGet(datum.type);
  if (syntax->kind == SyntaxString && datum.kind == DatumString)
    return mlirStringAttrGet(theContext, datum.string);
  if (syntax->kind == SyntaxFloat && (datum.kind == DatumFloat || datum.kind == DatumInteger))
    return mlirFloatAttrDoubleGet(theContext, syntax->type,
                                  datum.kind == DatumFloat ? datum.real : (double)datum.integer);
  if ((syntax->kind == SyntaxInteger || syntax->values) && datum.kind == DatumInteger)
    return mlirScalarAttrGet(syntax->type, datum.integer);
  return (MlirAttribute){NULL};
}

bool isTrue(Datum datum) {
  if (datum.kind == DatumInteger)
    return datum.integer != 0;
  return datum.kind == DatumFloat ? datum.real != 0 : datum.kind != DatumNull;
}

bool dataAreEqual(Datum first, Datum second) {
  // C++ compares these with an attribute by what that holds.
  if (first.kind == DatumAttribute && second.kind > DatumUnknown && second.kind <= DatumList)
    first = contentOf(first.attribute);
  if (second.kind == DatumAttribute && first.kind > DatumUnknown && first.kind <= DatumList)
    second = contentOf(second.attribute);
  if (first.kind == DatumFloat && second.kind == DatumInteger)
    return first.real == (double)second.integer;
  if (first.kind != second.kind)
    return false;
  switch (first.kind) {
  case DatumNull:
  case DatumUnknown:
    return true;
  case DatumInteger:
    return first.integer == second.integer;
  case DatumFloat:
    return first.real == second.real;
  case DatumString:
    return mlirStringRefEqual(first.string, second.string);
  case DatumList:
    for (size_t i = 0; i < first.list.count && i < second.list.count; ++i)
      if (!dataAreEqual(first.list.data[i], second.list.data[i]))
        return false;
    return first.list.count == second.list.count;
  default:
    return first.ptr == second.ptr;
  }
}

/// In the order of MlirPDLValueKind; for a range, the kind of its elements.
static const DatumKind kindsOfPDL[] = {DatumAttribute, DatumOperation, DatumType,
                                       DatumType,      DatumValue,     DatumValue};

Datum datumFromPDL(MlirPDLValue value) {
  if (value.kind == MlirPDLValueAttribute)
    return attributeDatum(value.attribute);
  if (!pdlIsRange(value.kind))
    return pointerDatum(kindsOfPDL[value.kind], value.ptr);
  Datum *elements = NULL;
  Datum list = listDatum(value.count, &elements);
  for (size_t i = 0; i < value.count; ++i)
    elements[i] = pointerDatum(kindsOfPDL[value.kind], value.values[i].ptr);
  return list;
}

MlirPDLValue datumToPDL(Datum datum, MlirPDLValueKind kind) {
  if (kind == MlirPDLValueAttribute && datum.kind == DatumNull)
    return attributeArgument(absentAttribute());
  if (!pdlIsRange(kind))
    return (MlirPDLValue){.kind = kind, .ptr = datum.kind == kindsOfPDL[kind] ? datum.ptr : NULL};
  const Datum *given = datum.kind == DatumList ? datum.list.data : &datum;
  size_t count = datum.kind == DatumList ? datum.list.count : datum.kind != DatumNull;
  const void **elements = arenaAllocate(&arena, count, sizeof *elements);
  for (size_t i = 0; i < count; ++i) {
    if (given[i].kind != kindsOfPDL[kind])
      return (MlirPDLValue){.kind = kind};
    elements[i] = given[i].ptr;
  }
  return (MlirPDLValue){.kind = kind, .count = count, .ptr = (const void *)elements};
}
