#include "core/formats/print_hooks.h"

#include "core/boundary/exports.h"
#include "core/formats/values.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"

typedef struct HookPrinting {
  MlirAsmPrinter printer;
  /// Null for a type or an attribute.
  MlirOperation op;
  struct HookPrinting *outer;
} HookPrinting;

static HookPrinting *current;

bool isBeingPrintedByHook(MlirOperation op) {
  for (const HookPrinting *printing = current; printing; printing = printing->outer)
    if (printing->op.ptr == op.ptr)
      return true;
  return false;
}

void printCustom(MlirAsmPrinter printer, const Element *directive, MlirPDLValue subject) {
  bool isOp = subject.kind == MlirPDLValueOperation;
  if (hookIsRunningOn(&directive->print, subject.ptr))
    return printText(printer, "<...>");
  HookPrinting printing = {printer, isOp ? subject.op : NO_OPERATION, current};
  current = &printing;
  askHook(&directive->print, isOp ? placeOf(subject.op) : NO_LOCATION, &subject, 1, NULL);
  current = printing.outer;
}

/// What is printed may be flushed into the result of the export that started the printing.
#define PRINT(...) \
  do { \
    HookCall *call = hookCall; \
    MlirAsmPrinter printer = current->printer; \
    beginOuterWork(call); \
    __VA_ARGS__; \
    endOuterWork(call); \
  } while (0)

static bool refuse(const char *what) {
  return reportError(CODE("out-of-scope"), NO_LOCATION, "cannot print %s", what);
}

void labPrinterText(MlirStringRef text) { PRINT(mlirAsmPrinterPrintText(printer, text)); }
void labPrinterString(MlirStringRef text) { PRINT(mlirAsmPrinterPrintString(printer, text)); }
void labPrinterSymbolName(MlirStringRef name) {
  PRINT(mlirAsmPrinterPrintSymbolName(printer, name));
}
void labPrinterType(MlirType type) { PRINT(mlirAsmPrinterPrintType(printer, type)); }
void labPrinterNewline(void) { PRINT(mlirAsmPrinterPrintNewline(printer)); }

void labPrinterAttribute(MlirAttribute attribute, bool withType) {
  PRINT(mlirAsmPrinterPrintAttribute(printer, attribute, withType));
}

void labPrinterValue(MlirValue value, bool asArgument) {
  if (asArgument && !mlirValueIsABlockArgument(value))
    refuse("the result of an op as an argument");
  else
    PRINT((asArgument ? mlirAsmPrinterPrintArgument : mlirAsmPrinterPrintOperand)(printer, value));
}

void labPrinterSuccessor(MlirBlock block) { PRINT(mlirAsmPrinterPrintSuccessor(printer, block)); }

void labPrinterRegion(MlirRegion region, bool withArguments, bool withTerminators) {
  if (mlirRegionGetParentOperation(region).ptr != current->op.ptr)
    refuse("a region of another op");
  else
    PRINT(mlirAsmPrinterPrintRegion(printer, region, withArguments, withTerminators));
}

void labPrinterAttrDict(IdentifierList elided, bool withKeyword) {
  MlirAttribute all = mlirOperationGetAttributeDictionary(current->op);
  VECTOR(MlirNamedAttribute) shown = {0};
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(all); ++i) {
    MlirNamedAttribute entry = mlirDictionaryAttrGetElement(all, i);
    bool isShown = true;
    FOR_EACH (name, elided)
      isShown &= name->ptr != entry.name.ptr;
    if (isShown)
      PUSH(shown, entry);
  }
  PRINT(mlirAsmPrinterPrintAttrDict(printer, shown.data, shown.count, withKeyword));
  free(shown.data);
}

void labPrinterFunctionOp(void) {
  MlirOperation op = current->op;
  MlirAttribute name = attributeOf(op, "sym_name");
  if (!mlirOperationIsAFunction(op) || !name.ptr || !mlirAttributeIsAString(name))
    refuse("an op as a function unless it has FunctionOpInterface");
  else
    PRINT(mlirAsmPrinterPrintFunctionOp(printer, op));
}
