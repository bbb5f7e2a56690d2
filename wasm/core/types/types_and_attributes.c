// Parsing, printing and listing types and attributes. They live as long as the context.

#include "capi/Builtin.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/nesting.h"
#include "core/syntax/parse_errors.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

static const void *parseType(MlirStringRef text) { return mlirTypeParseGet(theContext, text).ptr; }

static const void *parseAttribute(MlirStringRef text) {
  return mlirAttributeParseGet(theContext, text).ptr;
}

/// Upstream names the text itself as the file of the error; a message that quotes it reads better.
static const void *parseQuoting(const char *noun, MlirStringRef text,
                                const void *(*parse)(MlirStringRef)) {
  Finding finding;
  beginFinding(&finding);
  const void *parsed = checkNesting(text, stringRef(noun)) ? parse(text) : NULL;
  endFinding(&finding);
  if (!parsed || finding.found) {
    reportError(CODE("mlir-parser"), NO_LOCATION, "invalid %s \"%S\": %S", noun, text,
                textRef(&finding.message));
    noteForeignSpellingsIn(text);
  }
  free(finding.message.data);
  return parsed;
}

MlirType labTypeParse(MlirStringRef text) {
  return (MlirType){parseQuoting("type", text, parseType)};
}

MlirAttribute labAttributeParse(MlirStringRef text) {
  return (MlirAttribute){parseQuoting("attribute", text, parseAttribute)};
}

MlirStringRef labTypePrint(MlirType type) {
  Text *text = resultText();
  mlirTypePrint(type, textAppend, text);
  return textRef(text);
}

MlirStringRef labAttributePrint(MlirAttribute attribute) {
  Text *text = resultText();
  mlirAttributePrint(attribute, textAppend, text);
  return textRef(text);
}

TypeList labFunctionTypeGetInputs(MlirType type) {
  resultListBegin();
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(type); ++i)
    resultListAdd(mlirFunctionTypeGetInput(type, i).ptr);
  return RESULT_LIST(TypeList);
}

TypeList labFunctionTypeGetResults(MlirType type) {
  resultListBegin();
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(type); ++i)
    resultListAdd(mlirFunctionTypeGetResult(type, i).ptr);
  return RESULT_LIST(TypeList);
}

MlirType labFunctionTypeGet(TypeList inputs, TypeList results) {
  MlirType type = mlirFunctionTypeGet(theContext, (intptr_t)inputs.count, inputs.data,
                                      (intptr_t)results.count, results.data);
  noteParts(type.ptr, inputs.data, inputs.count);
  noteParts(type.ptr, results.data, results.count);
  return type;
}

MlirType labComplexTypeGet(MlirType element) {
  return mlirComplexTypeGetChecked(mlirLocationUnknownGet(theContext), element);
}

MlirType labTupleTypeGet(TypeList types) {
  MlirType tuple = mlirTupleTypeGet(theContext, (intptr_t)types.count, types.data);
  noteParts(tuple.ptr, types.data, types.count);
  return tuple;
}

TypeList labTupleTypeGetTypes(MlirType type) {
  resultListBegin();
  for (intptr_t i = 0; i < mlirTupleTypeGetNumTypes(type); ++i)
    resultListAdd(mlirTupleTypeGetType(type, i).ptr);
  return RESULT_LIST(TypeList);
}

MlirType labOpaqueTypeGet(MlirStringRef dialect, MlirStringRef data) {
  return mlirOpaqueTypeGetChecked(mlirLocationUnknownGet(theContext), dialect, data);
}

MlirAttribute labOpaqueAttrGet(MlirStringRef dialect, MlirStringRef data, MlirType type) {
  MlirAttribute opaque =
      mlirOpaqueAttrGetChecked(mlirLocationUnknownGet(theContext), dialect, data, type);
  return MADE_OF(opaque, type.ptr);
}

MlirAttribute labStringAttrGet(Bytes value, MlirType type) {
  MlirAttribute string =
      mlirStringAttrTypedGet(type, mlirStringRefCreate((const char *)value.data, value.count));
  return MADE_OF(string, type.ptr);
}

Bytes labStringAttrGetBytes(MlirAttribute string) {
  MlirStringRef value = mlirStringAttrGetValue(string);
  return (Bytes){(const uint8_t *)value.data, value.length};
}

MlirAttribute labTypeAttrGet(MlirType type) {
  MlirAttribute attribute = mlirTypeAttrGet(type);
  return MADE_OF(attribute, type.ptr);
}

MlirAttribute labSymbolRefAttrGet(IdentifierList path) {
  VECTOR(MlirAttribute) nested = {0};
  for (size_t i = 1; i < path.count; ++i)
    PUSH(nested, mlirFlatSymbolRefAttrGet(theContext, mlirIdentifierStr(path.data[i])));
  MlirAttribute reference = mlirSymbolRefAttrGet(theContext, mlirIdentifierStr(path.data[0]),
                                                 (intptr_t)nested.count, nested.data);
  free(nested.data);
  return reference;
}

IdentifierList labSymbolRefAttrGetPath(MlirAttribute reference) {
  resultListBegin();
  resultListAdd(identifier(mlirSymbolRefAttrGetRootReference(reference)).ptr);
  for (intptr_t i = 0; i < mlirSymbolRefAttrGetNumNestedReferences(reference); ++i) {
    MlirAttribute nested = mlirSymbolRefAttrGetNestedReference(reference, i);
    resultListAdd(identifier(mlirFlatSymbolRefAttrGetValue(nested)).ptr);
  }
  return RESULT_LIST(IdentifierList);
}

MlirAttribute labArrayAttrGet(AttributeList elements) {
  MlirAttribute array = mlirArrayAttrGet(theContext, (intptr_t)elements.count, elements.data);
  noteParts(array.ptr, elements.data, elements.count);
  return array;
}

AttributeList labArrayAttrGetElements(MlirAttribute array) {
  resultListBegin();
  for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(array); ++i)
    resultListAdd(mlirArrayAttrGetElement(array, i).ptr);
  return RESULT_LIST(AttributeList);
}

IdentifierList labDictionaryAttrGetNames(MlirAttribute dictionary) {
  resultListBegin();
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(dictionary); ++i)
    resultListAdd(mlirDictionaryAttrGetElement(dictionary, i).name.ptr);
  return RESULT_LIST(IdentifierList);
}

AttributeList labDictionaryAttrGetValues(MlirAttribute dictionary) {
  resultListBegin();
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(dictionary); ++i)
    resultListAdd(mlirDictionaryAttrGetElement(dictionary, i).attribute.ptr);
  return RESULT_LIST(AttributeList);
}

MlirAttribute labDictionaryAttrGet(IdentifierList names, AttributeList values) {
  VECTOR(MlirNamedAttribute) entries = {0};
  for (size_t i = 0; i < names.count; ++i)
    PUSH(entries, mlirNamedAttributeGet(names.data[i], values.data[i]));
  MlirAttribute dictionary =
      mlirDictionaryAttrGet(theContext, (intptr_t)entries.count, entries.data);
  free(entries.data);
  noteParts(dictionary.ptr, values.data, values.count);
  return dictionary;
}

AttributeList labDynamicTypeGetParameters(MlirType type) {
  AttributeList parameters = {0};
  parameters.data = mlirDynamicTypeGetParameters(type, &parameters.count);
  return parameters;
}

AttributeList labDynamicAttrGetParameters(MlirAttribute attribute) {
  AttributeList parameters = {0};
  parameters.data = mlirDynamicAttrGetParameters(attribute, &parameters.count);
  return parameters;
}
