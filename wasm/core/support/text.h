// Building messages and JSON.

#ifndef MLIR_LAB_CORE_SUPPORT_TEXT_H
#define MLIR_LAB_CORE_SUPPORT_TEXT_H

#include "core/support/vector.h"
#include "mlir-c/IR.h"

#include <stdarg.h>
#include <string.h>

typedef VECTOR(char) Text;

static inline MlirStringRef stringRef(const char *string) {
  return mlirStringRefCreate(string, strlen(string));
}
static inline MlirStringRef textRef(const Text *text) {
  return mlirStringRefCreate(text->data, text->count);
}
static inline bool stringIs(MlirStringRef string, const char *expected) {
  return mlirStringRefEqual(string, stringRef(expected));
}
bool stringStartsWith(MlirStringRef string, const char *prefix);
bool stringContains(MlirStringRef string, const char *part);

/// Appends to the Text at `text`. It fits MlirStringCallback.
void textAppend(MlirStringRef string, void *text);
void textAppendNumber(Text *text, uint64_t number);

/// Appends `format`, in which each of these takes the arguments shown:
///   %s  const char *     %S  MlirStringRef     %d  int     %D  int64_t
///   %n  int, const char *: a count and a noun, as in "1 result" and "2 results"
///   %O  MlirOperation: its name in quotes      %T  MlirType      %A  MlirAttribute
///   %L  MlirLocation: " on line 3", or nothing if it names no line
///   %j  MlirStringRef: a JSON string           %l  MlirLocation: JSON [file, line, column] or null
void textFormat(Text *text, const char *format, ...);
void textFormatList(Text *text, const char *format, va_list arguments);

/// Appends a comma unless the text is empty or a JSON array has just been opened.
void textSeparate(Text *text);

#endif
