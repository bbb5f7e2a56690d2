// Making an op of what its format has read.

#ifndef MLIR_LAB_CORE_FORMATS_OP_ASSEMBLY_H
#define MLIR_LAB_CORE_FORMATS_OP_ASSEMBLY_H

#include "core/formats/parsing.h"

/// Deduces the types that the text leaves out, and hands everything to upstream's parser.
bool assembleOp(Parsing *parsing);

#endif
