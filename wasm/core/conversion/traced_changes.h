// The steps of a conversion in a trace. Replaced ops stay in the IR until the last, as they do in
// the driver. While no trace is being taken, every function here returns at once.

#ifndef MLIR_LAB_CORE_CONVERSION_TRACED_CHANGES_H
#define MLIR_LAB_CORE_CONVERSION_TRACED_CHANGES_H

#include "core/boundary/types.h"
#include "llvm/conversion_hooks.h"

/// A change has been logged, is about to be undone, or has been.
void traceChange(MlirConversionChangeKind kind, void *subject);
void traceReplacement(MlirOperation op, ValueList values);
void traceVacated(MlirOperation owner, MlirBlock block);

/// Tells the trace what has changed, and which ops it cannot trust. Call it before a step ends.
void traceCatchUp(void);

#endif
