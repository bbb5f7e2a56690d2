#include "core/irdl/definitions.h"

#include "core/ir/context.h"
#include "mlir-c/BuiltinAttributes.h"

MlirStringRef symbolName(MlirOperation op) {
  MlirAttribute name = attributeOf(op, "sym_name");
  return name.ptr && mlirAttributeIsAString(name) ? mlirStringAttrGetValue(name) : stringRef("");
}

MlirIdentifier joinNames(MlirStringRef dialect, MlirStringRef name) {
  Text text = {0};
  textFormat(&text, "%S.%S", dialect, name);
  MlirIdentifier joined = identifier(textRef(&text));
  free(text.data);
  return joined;
}

MlirIdentifier qualifiedName(MlirOperation definition) {
  return joinNames(symbolName(mlirOperationGetParentOperation(definition)), symbolName(definition));
}

bool isConstraintList(MlirOperation op) {
  return isNamed(op, "irdl.operands") || isNamed(op, "irdl.results") ||
         isNamed(op, "irdl.regions") || isNamed(op, "irdl.parameters");
}

MlirOperation partOf(MlirOperation definition, const char *name) {
  FOR_OPERATIONS (op, bodyOf(definition))
    if (isNamed(op, name))
      return op;
  return NO_OPERATION;
}

MlirOperation findSymbol(MlirOperation table, MlirStringRef name) {
  if (!table.ptr || !bodyOf(table).ptr)
    return NO_OPERATION;
  FOR_OPERATIONS (op, bodyOf(table))
    if (mlirStringRefEqual(symbolName(op), name))
      return op;
  return NO_OPERATION;
}
