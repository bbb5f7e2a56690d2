// The backend for patterns. Their changes belong to a step, which can be undone, and which tells
// the driver's worklist, the quarantine and the listener.

#ifndef MLIR_LAB_CORE_CHANGES_STEP_BACKEND_H
#define MLIR_LAB_CORE_CHANGES_STEP_BACKEND_H

#include "core/changes/backend.h"

/// Works on the innermost rewrite of steps.h.
extern const Backend stepBackend;

/// Checks that a rewrite is running, and that `owner` is inside its root.
bool checkInRewrite(MlirOperation owner, const char *action);

/// The printer of an isolated op trusts only its entry block: that it is there, and its arguments.
bool printsSafelyAsIsolated(MlirOperation op);

#endif
