// Interface models and passes that are written in JavaScript.

#ifndef MLIR_LAB_CORE_EXPORTS_INTERFACES_H
#define MLIR_LAB_CORE_EXPORTS_INTERFACES_H

#include "core/boundary/types.h"

#endif
