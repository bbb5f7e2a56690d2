// Reading and writing one type, attribute or parameter, as generated code does for its C++ class.

#ifndef MLIR_LAB_CORE_FORMATS_VALUES_H
#define MLIR_LAB_CORE_FORMATS_VALUES_H

#include "core/definitions/definitions.h"

/// Reports an error at `at`, in the format of textFormat, and returns MlirParsedBadly.
MlirParsed parseError(MlirAsmParser parser, const char *at, const char *format, ...);

typedef struct Manner {
  bool isOptional;
  bool isQualified;
  /// Of the attribute, for messages.
  MlirStringRef name;
} Manner;

MlirParsed parseValue(MlirAsmParser parser, const Syntax *syntax, Manner manner,
                      MlirAttribute *value);

/// Prints nothing for a value that is absent.
void printValue(MlirAsmPrinter printer, const Syntax *syntax, bool isQualified,
                MlirAttribute value);

static inline void printText(MlirAsmPrinter printer, const char *text) {
  mlirAsmPrinterPrintText(printer, stringRef(text));
}

#endif
