// From a pipeline's text to a pass manager, with errors that point into that text.

#ifndef MLIR_LAB_CORE_DRIVERS_PIPELINE_TEXT_H
#define MLIR_LAB_CORE_DRIVERS_PIPELINE_TEXT_H

#include "core/boundary/types.h"
#include "mlir-c/Pass.h"

/// `elements` nested under the op `anchor`. Spaces before `elements` stand for the text before
/// them.
typedef struct Pipeline {
  MlirStringRef anchor;
  MlirStringRef elements;
  /// The passes that JavaScript has.
  IdentifierList hostPasses;
} Pipeline;

/// `runHostPass` gets the pass's name as an identifier. After an error, only destroy the result.
MlirPassManager pipelineParse(const Pipeline *pipeline,
                              void (*runHostPass)(MlirOperation, MlirExternalPass, void *name));

/// Returns whether the pipeline can run on `op`, and warns of nested parts that can never run.
bool pipelineCheckAnchors(const Pipeline *pipeline, MlirOperation op);

#endif
