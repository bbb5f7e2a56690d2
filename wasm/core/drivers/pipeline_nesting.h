// Which op each pass of a pipeline must be nested under.

#ifndef MLIR_LAB_CORE_DRIVERS_PIPELINE_NESTING_H
#define MLIR_LAB_CORE_DRIVERS_PIPELINE_NESTING_H

#include "core/support/text.h"

/// Upstream aborts on a pass under the wrong op. The error shows the pipeline as it must be.
bool checkPassesFit(MlirStringRef anchor, MlirStringRef elements);

/// Returns the op that a pass needs in place of `anchor`; nothing if it fits, or is no pass.
/// Without an anchor only a restriction to one op counts, and not an interface that the pass asks
/// for.
MlirStringRef anchorNeededBy(MlirStringRef pass, MlirStringRef anchor);

/// Warns of a nested part that finds no op directly inside `root`, though there is one elsewhere.
void warnOfIdleAnchors(MlirStringRef elements, MlirOperation root);

#endif
