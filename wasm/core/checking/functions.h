// Finding the functions of a module and of those inside it.

#ifndef MLIR_LAB_CORE_CHECKING_FUNCTIONS_H
#define MLIR_LAB_CORE_CHECKING_FUNCTIONS_H

#include "core/queries/symbols.h"

/// Those that have a body. The caller frees the data.
Operations functionsIn(MlirOperation module);

/// Returns the first, or null.
MlirOperation functionNamed(MlirOperation module, MlirIdentifier name);

#endif
