// Which ops are known to verify.

#ifndef MLIR_LAB_CORE_IR_VALIDITY_H
#define MLIR_LAB_CORE_IR_VALIDITY_H

#include "mlir-c/IR.h"

void rememberValid(MlirOperation op);
bool isKnownValid(MlirOperation op);

/// Some IR has changed; or `op` is being freed, or must be verified afresh.
void forgetValidity(void);
void forgetValidityOf(MlirOperation op);

#endif
