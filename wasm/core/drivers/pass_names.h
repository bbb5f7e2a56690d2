// Why a pass of some name is not there.

#ifndef MLIR_LAB_CORE_DRIVERS_PASS_NAMES_H
#define MLIR_LAB_CORE_DRIVERS_PASS_NAMES_H

#include "core/boundary/types.h"

/// Adds a note to the pending error: the name is misspelt, is of another release, is left out, or
/// is in the full engine.
void noteUnknownPass(MlirStringRef name, IdentifierList hostPasses);

bool passIsOfFullEngine(MlirStringRef name);

#endif
