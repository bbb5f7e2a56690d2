#include "core/checking/functions.h"

#include "core/boundary/exports.h"
#include "core/data/arguments.h"
#include "core/verification/verification.h"

Operations functionsIn(MlirOperation module) {
  Operations functions = {0};
  Operations modules = {0};
  PUSH(modules, module);
  for (size_t i = 0; i < modules.count; ++i)
    FOR_OPERATIONS (op, bodyOf(modules.data[i])) {
      if (isNamed(op, "builtin.module"))
        PUSH(modules, op);
      else if (isFunction(op) && bodyOf(op).ptr)
        PUSH(functions, op);
    }
  free(modules.data);
  return functions;
}

MlirOperation functionNamed(MlirOperation module, MlirIdentifier name) {
  Operations functions = functionsIn(module);
  MlirOperation found = NO_OPERATION;
  FOR_EACH (function, functions)
    if (!found.ptr && symbolNameOf(*function).ptr == name.ptr)
      found = *function;
  free(functions.data);
  return found;
}

Json labModuleListFunctions(MlirOperation module) {
  if (!ensureValid(module))
    return stringRef("null");
  Text json = {0};
  Operations functions = functionsIn(module);
  textFormat(&json, "[");
  FOR_EACH (function, functions) {
    textSeparate(&json);
    textFormat(&json, "{\"name\":%j,\"isPrivate\":%s,\"parameters\":",
               mlirIdentifierStr(symbolNameOf(*function)), isPrivate(*function) ? "true" : "false");
    writeParameters(&json, *function);
    textFormat(&json, "}");
  }
  Text *result = resultText();
  textFormat(result, "%S]", textRef(&json));
  free(json.data);
  free(functions.data);
  return textRef(result);
}
