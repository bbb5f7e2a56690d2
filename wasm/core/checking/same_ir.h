// Comparing IR up to the names of values and the order of ops that depend on nothing but operands.

#ifndef MLIR_LAB_CORE_CHECKING_SAME_IR_H
#define MLIR_LAB_CORE_CHECKING_SAME_IR_H

#include "mlir-c/IR.h"

/// Both ops must be valid, and use no value from outside. Locations do not count.
bool isSameIR(MlirOperation first, MlirOperation second);

#endif
