// Patterns that are legal, but that cannot match, or match more than they seem to.

#ifndef MLIR_LAB_CORE_PATTERNS_PATTERN_WARNINGS_H
#define MLIR_LAB_CORE_PATTERNS_PATTERN_WARNINGS_H

#include "core/patterns/pattern_set.h"

void warnOfPattern(const Pattern *pattern);

/// Returns whether it warned that no op can have this name.
bool warnIfOperationIsUnknown(const Pattern *pattern, MlirStringRef name, MlirLocation place);

#endif
