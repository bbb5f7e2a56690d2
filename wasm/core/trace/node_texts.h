// What a trace says of each node. A text begins with a line of facts: "operands;successors;name".

#ifndef MLIR_LAB_CORE_TRACE_NODE_TEXTS_H
#define MLIR_LAB_CORE_TRACE_NODE_TEXTS_H

#include "capi/Outline.h"

/// A text lasts until the next call.
MlirStringRef textOfOperation(MlirOutlinePrinter printer, MlirOperation op);
MlirStringRef textOfBlock(MlirBlock block);
MlirStringRef textOfArgument(MlirValue argument);

#endif
