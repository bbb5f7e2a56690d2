// Names in the style of MLIR's printer that stay with their values and blocks for a whole trace.

#ifndef MLIR_LAB_CORE_TRACE_STABLE_NAMES_H
#define MLIR_LAB_CORE_TRACE_STABLE_NAMES_H

#include "core/support/text.h"

/// Names what `op` holds now, in the printer's order, so that simple IR starts with familiar names.
void nameEverythingIn(MlirOperation op);

/// The text lasts until the next call.
MlirStringRef stableValueName(MlirValue value, bool withResultNumber);

/// The same with the result's number.
MlirIdentifier stableValueIdentifier(MlirValue value);

/// Whether `op` is isolated from above, so that the names inside it start afresh.
bool isNamingScope(MlirOperation op);

void namesClear(void);

#endif
