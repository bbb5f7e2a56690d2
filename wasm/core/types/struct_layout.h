// Keeping MLIR's DataLayout away from the types on which it would abort.

#ifndef MLIR_LAB_CORE_TYPES_STRUCT_LAYOUT_H
#define MLIR_LAB_CORE_TYPES_STRUCT_LAYOUT_H

#include "capi/DataLayout.h"

/// Returns whether `layout` may be asked for the size and alignment of `type`, or reports why not.
bool checkHasLayout(MlirDataLayout layout, MlirType type);

#endif
