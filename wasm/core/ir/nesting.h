// Refusing what nests too deeply, before a recursive parser or printer overflows the stack on it.

#ifndef MLIR_LAB_CORE_IR_NESTING_H
#define MLIR_LAB_CORE_IR_NESTING_H

#include "mlir-c/Support.h"

/// Returns the last character of the string or comment that starts at `at`, or `at` if none does.
const char *skipStringOrComment(const char *at, const char *end);

/// Reports an error at the first bracket that is more than MAX_NESTING deep.
bool checkNesting(MlirStringRef source, MlirStringRef sourceName);

/// Records that JavaScript made a type, attribute, location or affine expression out of `count`
/// others, at `parts`. Reports an error if that makes it more than MAX_NESTING deep.
void noteParts(const void *whole, const void *parts, size_t count);

/// Gives `whole`, a variable, after noting that the other arguments' pointers are its parts.
#define MADE_OF(whole, ...) \
  (noteParts((whole).ptr, (const void *[]){__VA_ARGS__}, \
             sizeof((const void *[]){__VA_ARGS__}) / sizeof(void *)), \
   (whole))

#endif
