// Modules of PDL patterns: reading them, and making them fit for upstream to lower.

#ifndef MLIR_LAB_CORE_PATTERNS_PATTERN_MODULE_H
#define MLIR_LAB_CORE_PATTERNS_PATTERN_MODULE_H

#include "core/ir/navigation.h"

/// Returns the name in a `pdl.operation`; its `data` is null if there is none, or for another op.
MlirStringRef pdlOperationName(MlirOperation op);

/// Returns whether `op` calls a native constraint or rewrite.
bool pdlIsCall(MlirOperation op);

bool pdlIsNegated(MlirOperation constraint);

/// Returns a copy that holds only patterns that can be lowered, or null after an error.
MlirOperation cloneCheckedPatterns(MlirOperation module);

/// Checks that the patterns of `module` together are within the limits.
bool checkPatternTotals(MlirOperation module);

#endif
