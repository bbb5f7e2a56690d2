// What the patterns of upstream's passes are called.

#ifndef MLIR_LAB_CORE_WATCHING_PATTERN_NAMES_H
#define MLIR_LAB_CORE_WATCHING_PATTERN_NAMES_H

#include "capi/Watching.h"

/// Returns the name of the pattern's C++ class, without the namespaces that all of them share.
MlirIdentifier nameOfNativePattern(MlirNativePattern pattern);

#endif
