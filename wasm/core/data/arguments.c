#include "core/data/arguments.h"

#include "core/boundary/diagnostics.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

bool readArguments(MlirOperation function, MlirType type, IdentifierList literals,
                   Datums *arguments) {
  MlirStringRef name = mlirStringAttrGetValue(attributeOf(function, "sym_name"));
  intptr_t count = mlirFunctionTypeGetNumInputs(type);
  Text text = {0};
  bool areRead = (size_t)count == literals.count;
  for (intptr_t i = 0; !areRead && i < count; ++i)
    textFormat(&text, "%s%T%s", i == 0 ? " (" : ", ", mlirFunctionTypeGetInput(type, i),
               i + 1 == count ? ")" : "");
  if (!areRead)
    reportError(CODE("wrong-argument-count"), placeOf(function), "@%S takes %n%S, but is given %d",
                name, (int)count, "argument", textRef(&text), literals.count);
  for (intptr_t i = 0; areRead && i < count; ++i) {
    MlirType input = mlirFunctionTypeGetInput(type, i);
    Datum argument;
    areRead = readLiteral(mlirIdentifierStr(literals.data[i]), input, false, &argument, &text);
    PUSH(*arguments, argument);
    MlirBlock body = bodyOf(function);
    Text number = {0};
    textFormat(&number, "%d", (int)i);
    if (!areRead)
      reportError(CODE_WITH("invalid-argument", {"argument", textRef(&number)}),
                  i < mlirBlockGetNumArguments(body)
                      ? mlirValueGetLocation(mlirBlockGetArgument(body, i))
                      : placeOf(function),
                  "argument %d of @%S is no %T: %S", (int)i + 1, name, input, textRef(&text));
    free(number.data);
  }
  free(text.data);
  return areRead;
}

static void writeType(Text *json, MlirType type) {
  Text text = {0};
  mlirTypePrint(type, textAppend, &text);
  textFormat(json, "%j", textRef(&text));
  free(text.data);
}

void writeResults(Text *json, const Datums *results, MlirType type) {
  textFormat(json, "\"results\":");
  writeLiteralList(json, results, LiteralReadable);
  textFormat(json, ",\"resultTypes\":[");
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(type); ++i) {
    textSeparate(json);
    writeType(json, mlirFunctionTypeGetResult(type, i));
  }
  textFormat(json, "]");
}

void writeParameters(Text *json, MlirOperation function) {
  textFormat(json, "[");
  FOR_ARGUMENTS (parameter, bodyOf(function)) {
    textSeparate(json);
    textFormat(json, "{\"at\":%l,\"type\":", mlirValueGetLocation(parameter));
    writeType(json, mlirValueGetType(parameter));
    textFormat(json, "}");
  }
  textFormat(json, "]");
}
