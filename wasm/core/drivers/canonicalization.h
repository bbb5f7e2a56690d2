// A user's patterns inside upstream's canonicalize pass, each applied as a checked step.

#ifndef MLIR_LAB_CORE_DRIVERS_CANONICALIZATION_H
#define MLIR_LAB_CORE_DRIVERS_CANONICALIZATION_H

#include "mlir-c/Rewrite.h"

/// Fits MlirDefinedCallbacks.
void addCanonicalizations(MlirStringRef dialect, MlirRewritePatternSet patterns);

#endif
