// Watching a pass manager run, and naming passes for its pipelines.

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

/// Returns whether the pass succeeded. `options` is a dictionary of their values.
typedef bool (*MlirPassFunction)(MlirOperation op, MlirStringRef name, MlirAttribute options);

/// Unlike an external pass, this one has options. `defaults` is a dictionary in which the kind of a
/// value gives its option's type: a boolean, an i32, an f64, a string, a dense array of i32, or an
/// array of strings.
MlirPass mlirCreateFunctionPass(MlirIdentifier name, MlirAttribute defaults, MlirPassFunction run);

/// Makes `name` known to pipeline parsing. It hides upstream's pass of that name, unless `create`
/// returns null. Registering a name again does nothing.
void mlirRegisterPassFactory(MlirStringRef name, MlirPass (*create)(MlirStringRef name));

/// With assertions, upstream lets no dialect load while passes run, for the sake of threads. There
/// are none here. Call it from inside a pass, and with false before that ends.
void mlirContextAllowLoadingInPass(MlirContext context, bool allow);

/// Returns whether upstream has registered a pass of this name; factories do not count.
bool mlirPassIsRegistered(MlirStringRef name);

#ifdef __cplusplus
}
#endif

#endif
