// A type of the user's stands for the one that its `representation` hook gives, and a memref
// loses its memory space.

#ifndef MLIR_LAB_CORE_PROGRAMS_REPRESENTATIONS_H
#define MLIR_LAB_CORE_PROGRAMS_REPRESENTATIONS_H

#include "mlir-c/IR.h"

/// Returns false if a hook has failed.
bool representTypesIn(MlirOperation module);

MlirType representedTypeOf(MlirOperation function);

#endif
