// Loading dialects from IRDL.

#ifndef MLIR_LAB_CORE_IR_IRDL_H
#define MLIR_LAB_CORE_IR_IRDL_H

#include "mlir-c/Support.h"

/// Returns whether IRDL gave an op of this name at least one result that it always has.
bool irdlOperationHasResults(MlirStringRef name);

#endif
