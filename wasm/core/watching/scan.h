// Finds what upstream's code has changed, by comparing the IR with what the trace knows of it.
// Listening would not do: patterns also change IR behind their rewriter's back.

#ifndef MLIR_LAB_CORE_WATCHING_SCAN_H
#define MLIR_LAB_CORE_WATCHING_SCAN_H

#include "core/trace/nodes.h"

/// Takes note of `op` and all inside it, which must verify, and be as the trace has it.
void scanAccept(MlirOperation op);

/// Tells the outline what has changed in `scope`, and which ops have come or gone beside it and
/// its ancestors inside `limit`. Both are isolated. An op that did not verify is verified again if
/// it has changed, or with `retries`.
void scanForChanges(MlirOperation scope, MlirOperation limit, bool retries);

/// Returns the nearest op that is isolated from above, which may be `op`.
MlirOperation scanScopeOf(MlirOperation op);

/// Measures the work so far, in looks at an op that has not changed.
int64_t scanCountWork(void);

#endif
