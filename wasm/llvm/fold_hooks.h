// The calls around every folder, whoever runs it: a driver, a pass, or `createOrFold`.

#ifndef MLIR_LAB_LLVM_FOLD_HOOKS_H
#define MLIR_LAB_LLVM_FOLD_HOOKS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Returns whether the folder of `op` may run. `constants` has an entry, or null, for each operand.
bool mlirHookFoldBegins(MlirOperation op, const MlirAttribute *constants, size_t count);

/// Returns whether the folder's answer for one result, a constant or a value, may be used.
bool mlirHookFoldGave(MlirOperation op, size_t result, MlirAttribute constant, MlirValue value);

/// Follows each fold that was allowed to begin.
void mlirHookFoldEnded(void);

#ifdef __cplusplus
}
#endif

#endif
