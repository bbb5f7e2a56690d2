// Parsing, printing and listing types and attributes. They live as long as the context.

#include "core/context.h"
#include "core/diagnostics.h"
#include "core/exports.h"
#include "core/ir/nesting.h"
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
  if (!parsed || finding.found)
    reportError(NO_LOCATION, "invalid %s \"%S\": %S", noun, text, textRef(&finding.message));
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
  return mlirFunctionTypeGet(theContext, (intptr_t)inputs.count, inputs.data,
                             (intptr_t)results.count, results.data);
}

MlirAttribute labArrayAttrGet(AttributeList elements) {
  return mlirArrayAttrGet(theContext, (intptr_t)elements.count, elements.data);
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
