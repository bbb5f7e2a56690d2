#include "capi/Folding.h"
#include "capi/IR.h"
#include "core/definitions/enums.h"
#include "core/formats/kinds.h"
#include "core/formats/values.h"
#include "core/ir/pdl_values.h"
#include "mlir-c/BuiltinAttributes.h"

static void printWhole(MlirAsmPrinter printer, const Syntax *syntax, MlirAttribute value) {
  if (syntax->kind == SyntaxType && mlirAttributeIsAType(value))
    mlirAsmPrinterPrintType(printer, mlirTypeAttrGetValue(value));
  else
    mlirAsmPrinterPrintAttribute(printer, value, !syntax->impliedType);
}

/// Upstream writes `#dialect.name<body>`, or else `#dialect<name body>`.
static void printForeignBody(MlirAsmPrinter printer, MlirAttribute value, size_t nameLength) {
  Text whole = {0};
  mlirAttributePrint(value, textAppend, &whole);
  bool isEnclosed = whole.count > nameLength && memchr(whole.data, '<', nameLength);
  if (whole.count >= nameLength + isEnclosed)
    mlirAsmPrinterPrintText(printer, mlirStringRefCreate(whole.data + nameLength,
                                                         whole.count - nameLength - isEnclosed));
  free(whole.data);
}

static bool isOfKind(MlirAttribute value, MlirStringRef name) {
  bool isType = mlirAttributeIsAType(value);
  return isType == (name.data[0] == '!') &&
         mlirStringRefEqual(isType ? mlirTypeGetKindName(mlirTypeAttrGetValue(value))
                                   : mlirAttributeGetKindName(value),
                            mlirStringRefCreate(name.data + 1, name.length - 1));
}

static void printInstance(MlirAsmPrinter printer, const Syntax *syntax, bool isQualified,
                          MlirAttribute value) {
  bool isDense = syntax->kind == SyntaxDenseArray;
  bool isStripped =
      !isQualified && !syntax->impliedType &&
      (isDense || (syntax->stripped.ptr && isOfKind(value, mlirIdentifierStr(syntax->stripped))));
  if (!isStripped)
    return printWhole(printer, syntax, value);
  if (mlirAsmPrinterPrintAlias(printer, value))
    return;
  size_t before = mlirAsmPrinterTell(printer);
  if (isDense)
    mlirAsmPrinterPrintBare(printer, value);
  else if (kindOf(value))
    printKindBody(printer, kindOf(value), value);
  else
    printForeignBody(printer, value, mlirIdentifierStr(syntax->stripped).length);
  if (mlirAsmPrinterTell(printer) == before)
    printWhole(printer, syntax, value);
}

static bool needsQuotes(const Syntax *syntax, uint64_t value) {
  if (syntax->kind == SyntaxEnumKeyword)
    return false;
  bool allAreKeywords = true;
  bool anyIsQuoted = false;
  bool isPlain = false;
  FOR_EACH (one, syntax->values->cases) {
    bool isBit = one->value != 0 && (one->value & (one->value - 1)) == 0;
    bool isBare = isKeyword(one->text) &&
                  (syntax->kind == SyntaxEnumField || !syntax->values->isBits || isBit);
    allAreKeywords &= isKeyword(one->text);
    anyIsQuoted |= !isBare;
    isPlain |= isBare && one->value == value;
  }
  if (syntax->kind == SyntaxEnumField && allAreKeywords)
    return !isPlain && (value & (value - 1)) != 0;
  // Natively several bits go without quotes where every case is one bit, and do not parse.
  return !isPlain && (anyIsQuoted || syntax->values->isBits);
}

static void printEnum(MlirAsmPrinter printer, const Syntax *syntax, uint64_t value) {
  Text text = {0};
  const char *quote = needsQuotes(syntax, value) ? "\"" : "";
  textFormat(&text, quote);
  appendEnumValue(&text, syntax->values, value);
  textFormat(&text, quote);
  mlirAsmPrinterPrintText(printer, textRef(&text));
  free(text.data);
}

static void printList(MlirAsmPrinter printer, const Syntax *element, bool isQualified,
                      MlirAttribute list) {
  for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(list); ++i) {
    printText(printer, i == 0 ? "" : ", ");
    printValue(printer, element, isQualified, mlirArrayAttrGetElement(list, i));
  }
}

// A hook may have made a value that is not of its field's class.
void printValue(MlirAsmPrinter printer, const Syntax *syntax, bool isQualified,
                MlirAttribute value) {
  if (isAbsent(value))
    return;
  if (syntax->kind <= SyntaxDenseArray)
    printInstance(printer, syntax, isQualified, value);
  else if (syntax->kind == SyntaxOptional)
    printValue(printer, syntax->element, true, value);
  else if (syntax->kind == SyntaxList && mlirAttributeIsAArray(value))
    printList(printer, syntax->element, isQualified, value);
  else if (syntax->values && mlirAttributeIsAInteger(value))
    printEnum(printer, syntax, (uint64_t)mlirScalarAttrGetBits(value));
  else if (syntax->kind == SyntaxSymbolName && mlirAttributeIsAString(value))
    mlirAsmPrinterPrintSymbolName(printer, mlirStringAttrGetValue(value));
  else
    mlirAsmPrinterPrintBare(printer, value);
}
