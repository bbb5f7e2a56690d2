// Refusing text that nests too deeply, before a recursive parser overflows the stack on it.

#ifndef MLIR_LAB_CORE_IR_NESTING_H
#define MLIR_LAB_CORE_IR_NESTING_H

#include "mlir-c/Support.h"

/// Reports an error at the first bracket that is more than MAX_NESTING deep.
bool checkNesting(MlirStringRef source, MlirStringRef sourceName);

#endif
