// The backend for a conversion. Changes go into the log of upstream's rewriter, and what that only
// asserts is refused.

#ifndef MLIR_LAB_CORE_CONVERSION_CONVERSION_BACKEND_H
#define MLIR_LAB_CORE_CONVERSION_CONVERSION_BACKEND_H

#include "core/boundary/handles.h"
#include "core/changes/backend.h"

extern const Backend conversionBackend;

/// An ObjectTest for erased blocks and what is in them, which the driver unlinks and keeps. Their
/// arguments are still used, and do not count.
bool isUnlinked(HandleKind kind, void *object);

/// Checks that `values` may stand in for the arguments of `block`.
bool checkArgumentStandIns(MlirBlock block, ValueList values);

#endif
