#include "core/expressions/expression.h"
#include "core/formats/kinds.h"
#include "core/formats/parsing.h"
#include "core/formats/print_hooks.h"
#include "core/ir/pdl_values.h"
#include "mlir-c/BuiltinAttributes.h"

typedef struct KindPrinting {
  MlirAsmPrinter printer;
  const KindDefinition *kind;
  MlirAttribute instance;
  const MlirAttribute *values;
} KindPrinting;

static bool isShown(const KindPrinting *printing, const Element *parameter) {
  const Field *field = &printing->kind->parameters.data[parameter->index];
  MlirAttribute value = printing->values[parameter->index];
  return !field->isOptional || !(isAbsent(value) || value.ptr == defaultOf(field).ptr);
}

static bool anyIsShown(const KindPrinting *printing, const Element *element) {
  if (element->kind == ElementAttribute)
    return isShown(printing, element);
  FOR_EACH (child, element->children)
    if (child->kind == ElementAttribute && isShown(printing, child))
      return true;
  return false;
}

static void printParameter(const KindPrinting *printing, const Element *parameter) {
  printValue(printing->printer, &printing->kind->parameters.data[parameter->index].syntax,
             parameter->flag, printing->values[parameter->index]);
}

static void printParameters(const KindPrinting *printing, const Element *list) {
  const char *separator = "";
  FOR_EACH (parameter, list->children) {
    if (!isShown(printing, parameter))
      continue;
    printText(printing->printer, separator);
    separator = ", ";
    if (list->kind == ElementStruct) {
      mlirAsmPrinterPrintText(printing->printer, parameter->text);
      printText(printing->printer, " = ");
    }
    printParameter(printing, parameter);
  }
}

static void printElement(const KindPrinting *printing, const Element *element) {
  bool mayBeEmpty = element->kind == ElementAttribute || element->kind == ElementParams ||
                    element->kind == ElementStruct;
  if (mayBeEmpty && !anyIsShown(printing, element))
    return;
  if (element->followsSpace)
    printText(printing->printer, " ");
  switch (element->kind) {
  case ElementGroup:
    FOR_EACH (child, element->children)
      printElement(printing, child);
    break;
  case ElementOptional:
    printElement(printing,
                 &element->children.data[anyIsShown(printing, anchorOf(element)) == element->flag]);
    break;
  case ElementAttribute:
    printParameter(printing, element);
    break;
  case ElementParams:
  case ElementStruct:
    printParameters(printing, element);
    break;
  case ElementCustom:
    printCustom(printing->printer, element, instanceArgument(printing->instance));
    break;
  default:
    mlirAsmPrinterPrintText(printing->printer, element->text);
  }
}

void printKindBody(MlirAsmPrinter printer, const KindDefinition *kind, MlirAttribute instance) {
  AttributeList values = parametersOf(instance);
  // It may have been read before its kind got a hook.
  if (!kind->hasAnyParameters && values.count > kind->parameters.count)
    mlirAsmPrinterPrintText(printer, mlirStringAttrGetValue(values.data[values.count - 1]));
  else if (kind->format)
    printElement(&(KindPrinting){printer, kind, instance, values.data}, kind->format);
}
