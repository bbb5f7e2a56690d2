// The nearest names to that of an op which does not exist.

#ifndef MLIR_LAB_CORE_SYNTAX_SUGGESTIONS_H
#define MLIR_LAB_CORE_SYNTAX_SUGGESTIONS_H

#include "core/support/text.h"

/// Appends "did you mean ...?" and returns true if an op is at most `farthest` edits from `name`.
bool suggestOperations(Text *text, MlirStringRef name, unsigned farthest);

/// Appends why the op name is not allowed, and the nearest names that are.
void describeUnknownOperation(Text *text, MlirStringRef name);

#endif
