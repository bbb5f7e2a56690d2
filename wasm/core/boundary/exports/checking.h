// Evaluating functions, to compare IR before and after a rewrite.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_CHECKING_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_CHECKING_H

#include "core/boundary/types.h"

/// Both are modules. Neither is changed.
Json labCheckRewrite(MlirOperation before, MlirOperation after, uint32_t seed);

#endif
