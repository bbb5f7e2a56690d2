// The texts of an enum's values, as mlir-tblgen's `stringify` and `symbolize` have them.

#ifndef MLIR_LAB_CORE_DEFINITIONS_ENUMS_H
#define MLIR_LAB_CORE_DEFINITIONS_ENUMS_H

#include "core/definitions/definitions.h"

void appendEnumValue(Text *text, const Enum *values, uint64_t value);

/// Returns false if `text` names no value.
bool findEnumValue(const Enum *values, MlirStringRef text, uint64_t *value);

/// Appends the texts of all cases, with commas between.
void appendEnumCases(Text *text, const Enum *values);

/// Whether the text of a case may be written without quotes.
bool isKeyword(MlirStringRef text);

#endif
