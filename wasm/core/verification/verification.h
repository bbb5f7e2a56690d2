// Upstream's verifier, with notes on how to mend what it finds.

#ifndef MLIR_LAB_CORE_VERIFICATION_VERIFICATION_H
#define MLIR_LAB_CORE_VERIFICATION_VERIFICATION_H

#include "mlir-c/IR.h"

/// Verifies `op`, with diagnostics, unless it verified and nothing has changed since.
bool ensureValid(MlirOperation op);

#endif
