#include "core/data/literals.h"

#include "capi/Folding.h"
#include "mlir-c/BuiltinTypes.h"

#include <math.h>
#include <stdio.h>

enum { DIGITS_OF_DOUBLE = 17 };

static void writeDigits(Text *text, Bits number, unsigned base) {
  if (number >= base)
    writeDigits(text, number / base, base);
  PUSH(*text, "0123456789ABCDEF"[number % base]);
}

static void writeInteger(Text *text, const Form *leaf, Bits bits) {
  bool isUnsigned = mlirTypeIsAInteger(leaf->type) && mlirIntegerTypeIsUnsigned(leaf->type);
  SignedBits number = signedOf(leaf, bits);
  if (!isUnsigned && number < 0) {
    PUSH(*text, '-');
    bits = -(Bits)number;
  }
  writeDigits(text, bits, 10);
}

/// With the fewest digits that give the same float again, and the dot that MLIR asks for.
static void writeFiniteFloat(Text *text, const Form *leaf, Bits bits) {
  double number = numberOf(leaf, bits);
  char digits[32];
  bool isPlain = fabs(number) < 1e15 && number == trunc(number);
  for (int precision = isPlain ? DIGITS_OF_DOUBLE : 1; precision <= DIGITS_OF_DOUBLE; ++precision) {
    snprintf(digits, sizeof digits, "%.*g", precision, number);
    if (bitsOfDouble(leaf, strtod(digits, NULL)) == bits)
      break;
  }
  size_t mantissa = strcspn(digits, "e");
  textFormat(text, "%S%s%s", mlirStringRefCreate(digits, mantissa), strchr(digits, '.') ? "" : ".0",
             digits + mantissa);
}

static void writeFloat(Text *text, const Form *leaf, Bits bits, LiteralStyle style) {
  double number = numberOf(leaf, bits);
  bool isJson = style == LiteralJson;
  if (leaf->width > 64 && !isJson)
    mlirScalarAttrPrintValue(mlirScalarAttrGet(leaf->type, bits), textAppend, text);
  else if (isnan(number))
    textFormat(text, isJson ? "\"NaN\"" : "nan");
  else if (isinf(number))
    textFormat(text, isJson ? "\"%sInfinity\"" : "%sinf", number < 0 ? "-" : "");
  else if (isJson) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.*g", DIGITS_OF_DOUBLE, number);
    textFormat(text, "%s", digits);
  } else
    writeFiniteFloat(text, leaf, bits);
}

void writeLeaf(Text *text, const Form *leaf, Cell cell, LiteralStyle style) {
  const char *quote = style == LiteralJson ? "\"" : "";
  if (cell.flaw) {
    bool isPoison = (cell.flaw & FLAW_KIND_BITS) == FlawPoison;
    textFormat(text, style == LiteralJson ? "null" : isPoison ? "poison" : "undef");
  } else if (leaf->kind == FormFloat && style != LiteralExact) {
    writeFloat(text, leaf, cell.bits, style);
  } else if (leaf->kind != FormInteger && style != LiteralJson) {
    textFormat(text, "0x");
    writeDigits(text, cell.bits, 16);
  } else if (leaf->width == 1) {
    textFormat(text, cell.bits ? "true" : "false");
  } else {
    textFormat(text, quote);
    writeInteger(text, leaf, cell.bits);
    textFormat(text, quote);
  }
}

static void writeValue(Text *text, const Form *form, const Cell *cells, LiteralStyle style) {
  if (isLeaf(form)) {
    writeLeaf(text, form, *cells, style);
    return;
  }
  bool isPair = style != LiteralJson && mlirTypeIsAComplex(form->type);
  textFormat(text, isPair ? "(" : "[");
  for (uint64_t i = 0; form->cells > 0 && i < form->count; ++i) {
    FormField part = partAt(form, i);
    textFormat(text, i > 0 ? ", " : "");
    writeValue(text, part.form, cells + part.firstCell, style);
  }
  textFormat(text, isPair ? ")" : "]");
}

/// Returns the cell after those that it has written.
static const Cell *writeRows(Text *text, const Datum *datum, size_t dimension, const Cell *cells,
                             LiteralStyle style) {
  if (dimension == datum->rank) {
    writeValue(text, datum->element, cells, style);
    return cells + datum->element->cells;
  }
  textFormat(text, "[");
  for (int64_t i = 0; i < datum->shape[dimension]; ++i) {
    textFormat(text, i > 0 ? ", " : "");
    cells = writeRows(text, datum, dimension + 1, cells, style);
  }
  textFormat(text, "]");
  return cells;
}

void writeShape(Text *text, const Datum *datum) {
  for (size_t i = 0; i < datum->rank; ++i)
    textFormat(text, i > 0 ? "x%D" : "%D", datum->shape[i]);
}

void writeLiteral(Text *text, const Datum *datum, LiteralStyle style) {
  bool isDense = style != LiteralJson && (datum->isBuffer || mlirTypeIsAVector(datum->type));
  textFormat(text, isDense ? "dense<" : "");
  writeRows(text, datum, 0, datum->cells.data, style);
  textFormat(text, isDense ? ">" : "");
  // The brackets do not tell the shape of an empty buffer, nor a pointer its elements.
  bool isAmbiguous = (datum->cells.count == 0 && datum->rank > 1) || !isBufferType(datum->type);
  if (isDense && datum->isBuffer && isAmbiguous) {
    textFormat(text, mlirTypeIsATensor(datum->type) ? " : tensor<" : " : memref<");
    writeShape(text, datum);
    textFormat(text, datum->rank > 0 ? "x%T>" : "%T>", datum->element->type);
  }
}

void writeLiteralList(Text *json, const Datums *datums, LiteralStyle style) {
  Text literal = {0};
  textFormat(json, "[");
  FOR_EACH (datum, *datums) {
    literal.count = 0;
    writeLiteral(&literal, datum, style);
    textSeparate(json);
    textFormat(json, style == LiteralJson ? "%S" : "%j", textRef(&literal));
  }
  textFormat(json, "]");
  free(literal.data);
}
