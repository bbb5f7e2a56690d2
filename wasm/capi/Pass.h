// Watching a pass manager run.

#ifndef MLIR_LAB_CAPI_PASS_H
#define MLIR_LAB_CAPI_PASS_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// `name` is the pass's name in a pipeline. It is empty for the adaptors that run nested passes.
typedef struct MlirPassCallbacks {
  void (*beforePass)(MlirStringRef name, MlirOperation op);
  void (*afterPass)(MlirStringRef name, MlirOperation op, bool succeeded);
} MlirPassCallbacks;

void mlirPassManagerAddCallbacks(MlirPassManager manager, MlirPassCallbacks callbacks);

#ifdef __cplusplus
}
#endif

#endif
