#include "core/expressions/expression.h"
#include "core/formats/ops.h"
#include "core/formats/parsing.h"
#include "core/formats/print_hooks.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

typedef struct Printing {
  MlirAsmPrinter printer;
  const OpDefinition *definition;
  MlirOperation op;
} Printing;

static void printElement(const Printing *printing, const Element *element);

// The parser of formats lets only operands and results into `type`, which the analyzer cannot see.
// NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange,clang-analyzer-security.ArrayBound)
static MlirValueGroup spanOf(const Printing *printing, const Element *element) {
  return findGroup(printing->definition, printing->op, (MlirOpPart)element->kind, element->index);
}

static const Group *groupAt(const Printing *printing, const Element *element) {
  return element->index == ALL_GROUPS
             ? NULL
             : &printing->definition->parts[element->kind].data[element->index];
}
// NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange,clang-analyzer-security.ArrayBound)

static MlirAttribute valueOfField(const Printing *printing, const Field *field) {
  return mlirOperationGetAttributeByName(printing->op, mlirIdentifierStr(field->name));
}

static MlirType typeAt(const Printing *printing, const Element *values, int index) {
  return mlirValueGetType((values->kind == ElementResult
                               ? mlirOperationGetResult
                               : mlirOperationGetOperand)(printing->op, index));
}

static void printRegion(const Printing *printing, MlirRegion region) {
  MlirBlock block = mlirRegionGetFirstBlock(region);
  MlirOperation last = block.ptr ? mlirBlockGetLastOperation(block) : NO_OPERATION;
  bool isImplied = printing->definition->implicitTerminator.ptr && last.ptr &&
                   mlirOperationGetNumOperands(last) + mlirOperationGetNumResults(last) +
                           mlirOperationGetNumAttributes(last) ==
                       0;
  mlirAsmPrinterPrintRegion(printing->printer, region, true, !isImplied);
}

static void printSpan(const Printing *printing, const Element *element, bool asTypes,
                      MlirValueGroup span) {
  MlirAsmPrinter printer = printing->printer;
  for (int i = span.start; i < span.start + span.size; ++i) {
    if (i > span.start)
      printText(printer, ", ");
    if (asTypes)
      mlirAsmPrinterPrintType(printer, typeAt(printing, element, i));
    else if (element->kind == ElementOperand)
      mlirAsmPrinterPrintOperand(printer, mlirOperationGetOperand(printing->op, i));
    else if (element->kind == ElementSuccessor)
      mlirAsmPrinterPrintSuccessor(printer, mlirOperationGetSuccessor(printing->op, i));
    else
      printRegion(printing, mlirOperationGetRegion(printing->op, i));
  }
}

static void printGroup(const Printing *printing, const Element *element, bool asTypes) {
  const Group *group = groupAt(printing, element);
  MlirValueGroup span = spanOf(printing, element);
  if (!group || !group->sizesAttribute.ptr)
    return printSpan(printing, element, asTypes, span);
  MlirAttribute sizes =
      mlirOperationGetAttributeByName(printing->op, mlirIdentifierStr(group->sizesAttribute));
  for (intptr_t i = 0; i < mlirDenseArrayGetNumElements(sizes); ++i) {
    span.size = mlirDenseI32ArrayGetElement(sizes, i);
    printText(printing->printer, i == 0 ? "(" : ", (");
    printSpan(printing, element, asTypes, span);
    printText(printing->printer, ")");
    span.start += span.size;
  }
}

static void printTypes(const Printing *printing, const Element *directive) {
  const Element *values = directive->children.data;
  const Group *group = groupAt(printing, values);
  MlirValueGroup span = spanOf(printing, values);
  if (group && group->kind == MlirGroupSingle && group->syntax.stripped.ptr && span.size == 1)
    printValue(printing->printer, &group->syntax, directive->flag,
               mlirTypeAttrGet(typeAt(printing, values, span.start)));
  else
    printGroup(printing, values, true);
}

static void printFunctionalType(const Printing *printing, const Element *directive) {
  const Element *inputs = &directive->children.data[0];
  const Element *results = &directive->children.data[1];
  MlirValueGroup span = spanOf(printing, results);
  bool isBare = span.size == 1 && !mlirTypeIsAFunction(typeAt(printing, results, span.start));
  printText(printing->printer, "(");
  printSpan(printing, inputs, true, spanOf(printing, inputs));
  printText(printing->printer, isBare ? ") -> " : ") -> (");
  printSpan(printing, results, true, span);
  printText(printing->printer, isBare ? "" : ")");
}

/// Whether `element` accounts for the attribute `name` in the text.
static bool shows(const OpDefinition *definition, const Element *element, MlirIdentifier name) {
  if (element->kind == ElementAttribute)
    return definition->attributes.data[element->index].name.ptr == name.ptr;
  if (element->kind == ElementOperand && element->index != ALL_GROUPS)
    return definition->parts[ElementOperand].data[element->index].sizesAttribute.ptr == name.ptr;
  FOR_EACH (child, element->children)
    if (shows(definition, child, name))
      return true;
  return false;
}

static bool hasElement(const Element *element, ElementKind kind, bool looksAtTypes) {
  if (element->kind == kind)
    return kind >= ElementGroup || element->index == ALL_GROUPS;
  if (!looksAtTypes && (element->kind == ElementType || element->kind == ElementFunctionalType))
    return false;
  FOR_EACH (child, element->children)
    if (hasElement(child, kind, looksAtTypes))
      return true;
  return false;
}

static bool isElided(const OpDefinition *definition, MlirNamedAttribute entry, bool inProperties) {
  bool isProperty = false;
  FOR_EACH (field, definition->attributes) {
    if (field->name.ptr != entry.name.ptr)
      continue;
    if (shows(definition, definition->format, entry.name) ||
        defaultOf(field).ptr == entry.attribute.ptr)
      return true;
    isProperty = definition->properties.count > 0;
  }
  for (int ofResults = 0; ofResults < 2; ++ofResults) {
    if (!groupsOf(definition->signature, ofResults).hasSizes ||
        !namesSegmentSizes(mlirIdentifierStr(entry.name), ofResults))
      continue;
    if (!inProperties &&
        !hasElement(definition->format, ofResults ? ElementResult : ElementOperand, ofResults))
      return true;
    isProperty = definition->properties.count > 0;
  }
  return inProperties ? !isProperty
                      : isProperty && hasElement(definition->format, ElementPropDict, false);
}

static void printDictionary(const Printing *printing, const Element *directive) {
  bool inProperties = directive->kind == ElementPropDict;
  MlirAttribute all = mlirOperationGetAttributeDictionary(printing->op);
  VECTOR(MlirNamedAttribute) shown = {0};
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(all); ++i) {
    MlirNamedAttribute entry = mlirDictionaryAttrGetElement(all, i);
    if (!isElided(printing->definition, entry, inProperties))
      PUSH(shown, entry);
  }
  // Upstream puts a space before the braces unless it has nothing at all to leave out.
  bool isTight = true;
  FOR_EACH (field, printing->definition->attributes) {
    MlirAttribute value = valueOfField(printing, field);
    isTight &= !shows(printing->definition, printing->definition->format, field->name) &&
               !(value.ptr && value.ptr == defaultOf(field).ptr);
  }
  if (inProperties)
    printText(printing->printer, shown.count > 0 ? " <" : " ");
  if (inProperties && isTight && shown.count > 0)
    mlirAsmPrinterPrintAttribute(
        printing->printer, mlirDictionaryAttrGet(theContext, (intptr_t)shown.count, shown.data),
        true);
  else
    mlirAsmPrinterPrintAttrDict(printing->printer, shown.data, shown.count, directive->flag);
  if (inProperties && shown.count > 0)
    printText(printing->printer, ">");
  free(shown.data);
}

/// An optional attribute that has its default counts in an optional group, but not in a clause.
static bool isPresent(const Printing *printing, const Element *element, bool inClause) {
  if (element->kind == ElementAttribute) {
    const Field *field = &printing->definition->attributes.data[element->index];
    MlirAttribute value = valueOfField(printing, field);
    return value.ptr && ((field->isOptional && !inClause) || value.ptr != defaultOf(field).ptr);
  }
  if (element->kind < ElementGroup) {
    MlirValueGroup span = spanOf(printing, element);
    const Group *group = groupAt(printing, element);
    if (element->kind != ElementRegion || !group || group->kind != MlirGroupSingle)
      return span.size > 0;
    return mlirRegionGetFirstBlock(mlirOperationGetRegion(printing->op, span.start)).ptr;
  }
  if (element->kind == ElementRef || (inClause && element->kind == ElementType))
    return false;
  if (element->kind == ElementFunctionalType && !inClause)
    return isPresent(printing, element->children.data, false);
  FOR_EACH (child, element->children)
    if (isPresent(printing, child, inClause))
      return true;
  return false;
}

static void printExcept(const Printing *printing, const Element *branch, const Element *implied) {
  FOR_EACH (child, branch->children)
    if (child != implied)
      printElement(printing, child);
}

static void printElement(const Printing *printing, const Element *element) {
  const OpDefinition *definition = printing->definition;
  if (element->followsSpace)
    printText(printing->printer, " ");
  switch (element->kind) {
  case ElementRegion:
  case ElementSuccessor:
  case ElementOperand:
    return printGroup(printing, element, false);
  case ElementGroup:
    return printExcept(printing, element, NULL);
  case ElementAttribute: {
    const Field *field = &definition->attributes.data[element->index];
    return printValue(printing->printer, &field->syntax, element->flag,
                      valueOfField(printing, field));
  }
  case ElementAttrDict:
  case ElementPropDict:
    return printDictionary(printing, element);
  case ElementType:
    return printTypes(printing, element);
  case ElementFunctionalType:
    return printFunctionalType(printing, element);
  case ElementOptional:
    return printExcept(
        printing,
        &element->children.data[isPresent(printing, anchorOf(element), false) == element->flag],
        impliedAnchorOf(definition, element));
  case ElementOIList:
    FOR_EACH (clause, element->children)
      if (isPresent(printing, clause, true))
        printExcept(printing, clause, impliedAttributeOf(definition, clause));
    return;
  case ElementCustom:
    return printCustom(printing->printer, element, opArgument(printing->op));
  default:
    if (stringIs(element->text, "\n"))
      return mlirAsmPrinterPrintNewline(printing->printer);
    return mlirAsmPrinterPrintText(printing->printer, element->text);
  }
}

/// The format has no way to leave out an attribute whose default is C++ that has no hook.
static bool lacksAttribute(const Printing *printing) {
  FOR_EACH (element, printing->definition->format->children) {
    const Field *field = element->kind == ElementAttribute
                             ? &printing->definition->attributes.data[element->index]
                             : NULL;
    if (field && !field->isOptional && !valueOfField(printing, field).ptr)
      return true;
  }
  return false;
}

void printDefinedOp(const OpDefinition *definition, MlirOperation op, MlirAsmPrinter printer,
                    MlirStringRef defaultDialect) {
  Printing printing = {printer, definition, op};
  if (!definition->format || lacksAttribute(&printing) || isBeingPrintedByHook(op))
    return mlirAsmPrinterPrintGenericOp(printer, op);
  mlirAsmPrinterPrintOpName(printer, op, defaultDialect);
  printElement(&printing, definition->format);
}
