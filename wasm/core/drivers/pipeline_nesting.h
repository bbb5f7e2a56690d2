// Which op each pass of a pipeline must be nested under.

#ifndef MLIR_LAB_CORE_DRIVERS_PIPELINE_NESTING_H
#define MLIR_LAB_CORE_DRIVERS_PIPELINE_NESTING_H

#include "core/support/text.h"

/// Upstream aborts on a pass under the wrong op. The error shows the pipeline as it must be.
bool checkPassesFit(MlirStringRef anchor, MlirStringRef elements);

/// Appends the whole pipeline, with each pass that is restricted to another op nested under that.
void appendNestedImplicitly(Text *text, MlirStringRef anchor, MlirStringRef elements);

/// Warns of a nested part that finds no op directly inside `root`, though there is one elsewhere.
void warnOfIdleAnchors(MlirStringRef elements, MlirOperation root);

#endif
