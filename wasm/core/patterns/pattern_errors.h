// Patterns that pass the PDL verifier, but on which upstream's lowering or matcher would crash.

#ifndef MLIR_LAB_CORE_PATTERNS_PATTERN_ERRORS_H
#define MLIR_LAB_CORE_PATTERNS_PATTERN_ERRORS_H

#include "mlir-c/IR.h"

/// `pattern` must verify. Reports the first error in it.
bool checkPatternCanBeLowered(MlirOperation pattern);

#endif
