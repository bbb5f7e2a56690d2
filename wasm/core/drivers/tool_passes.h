// Running a pipeline as mlir-opt does: by its flags, and on past errors that fail no pass.

#ifndef MLIR_LAB_CORE_DRIVERS_TOOL_PASSES_H
#define MLIR_LAB_CORE_DRIVERS_TOOL_PASSES_H

#include "mlir-c/Pass.h"

/// Appends `[name, text]` to the elements of a JSON array in the Text at `json`.
void appendFileAsJson(MlirStringRef name, MlirStringRef text, void *json);

/// Returns whether this is the pipeline that `labToolPreparePasses` meant, and then sets it up.
bool toolTakesPasses(MlirPassManager manager);

bool toolVerifiesEachPass(void);

#endif
