// Upstream aborts on some definitions, and leaves a dialect half loaded after others. Everything
// that can go wrong is therefore checked before the load begins.

#ifndef MLIR_LAB_CORE_DIALECTS_IRDL_CHECKS_H
#define MLIR_LAB_CORE_DIALECTS_IRDL_CHECKS_H

#include "mlir-c/IR.h"

/// Returns whether the dialects in `module`, which has been verified, can be loaded.
bool checkDefinitions(MlirOperation module);

/// The part of that which holds for a dialect from ODS too.
bool checkDialectIsNew(MlirStringRef name, MlirLocation place);

#endif
