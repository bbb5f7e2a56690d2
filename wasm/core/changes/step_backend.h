// The backend for patterns. Their changes belong to a step, which can be undone, and which tells
// the driver's worklist, the quarantine and the listener.

#ifndef MLIR_LAB_CORE_CHANGES_STEP_BACKEND_H
#define MLIR_LAB_CORE_CHANGES_STEP_BACKEND_H

#include "core/changes/backend.h"

/// Works on the innermost rewrite of steps.h.
extern const Backend stepBackend;

#endif
