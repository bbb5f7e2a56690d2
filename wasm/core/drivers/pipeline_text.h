// From a pipeline's text to a pass manager, with errors that point into that text.

#ifndef MLIR_LAB_CORE_DRIVERS_PIPELINE_TEXT_H
#define MLIR_LAB_CORE_DRIVERS_PIPELINE_TEXT_H

#include "capi/Pass.h"
#include "core/boundary/types.h"

/// `elements` nested under the op `anchor`. Spaces before `elements` stand for the text before
/// them.
typedef struct Pipeline {
  MlirStringRef anchor;
  MlirStringRef elements;
  /// The passes that JavaScript has, and for each a dictionary of its options' defaults.
  IdentifierList hostPasses;
  AttributeList hostDefaults;
  MlirPassFunction runHostPass;
} Pipeline;

/// Makes the passes of `inner` those that a text can name, and returns the pipeline to put back
/// afterwards. A pass such as `inline` parses text while it runs.
const Pipeline *pipelineSwitch(const Pipeline *inner);

/// Parses the pipeline that was last switched to. After an error, only destroy the result.
MlirPassManager pipelineParse(void);

/// Returns whether the pipeline can run on `op`, and warns of nested parts that can never run.
bool pipelineCheckAnchors(const Pipeline *pipeline, MlirOperation op);

#endif
