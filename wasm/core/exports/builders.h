// What typed builders need.

#ifndef MLIR_LAB_CORE_EXPORTS_BUILDERS_H
#define MLIR_LAB_CORE_EXPORTS_BUILDERS_H

#include "core/boundary/types.h"

#endif
