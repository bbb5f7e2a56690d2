// How each driver of patterns begins and ends.

#ifndef MLIR_LAB_CORE_DRIVERS_DRIVER_H
#define MLIR_LAB_CORE_DRIVERS_DRIVER_H

#include "core/patterns/attempt.h"

/// Returns false after an error; `endDriver` is then not to be called.
bool beginDriver(Attempt *own, MlirOperation root, PatternSet *patterns, int32_t maxRewrites);

/// Leaves valid IR, and warns if rewriting did not converge in `iterations`. Returns whether it
/// did.
bool endDriver(bool converged, int iterations);

#endif
