// What is in wasm/capi/full is linked only into the full engine.

#ifndef MLIR_LAB_CAPI_FULL_ENGINE_H
#define MLIR_LAB_CAPI_FULL_ENGINE_H

#include "mlir-c/IR.h"

/// Marks a function that the small engine lacks. Calling it there traps.
#define MLIR_FULL_ONLY __attribute__((weak))

#ifdef __cplusplus
extern "C" {
#endif

/// Adds the further dialects, and the extensions and external models that mlir-opt registers.
MLIR_FULL_ONLY void mlirRegisterFullEngineDialects(MlirDialectRegistry registry);

MLIR_FULL_ONLY void mlirRegisterFullEnginePasses(void);

static inline bool mlirEngineIsFull(void) { return mlirRegisterFullEnginePasses != 0; }

#ifdef __cplusplus
}
#endif

#endif
