// Where ops and block arguments stand in the text that they were parsed from. That is their
// location, unless `loc(...)` gives them another.

#ifndef MLIR_LAB_CORE_IR_ORIGINS_H
#define MLIR_LAB_CORE_IR_ORIGINS_H

#include "mlir-c/IR.h"

MlirLocation originOfOperation(MlirOperation op);
MlirLocation originOfValue(MlirValue value);

/// Returns the origin of the op that is written next on the line of `op`, or null.
MlirLocation originOfNeighbour(MlirOperation op);

void setOrigin(const void *opOrArgument, MlirLocation place);

/// The object is being freed.
void forgetOrigin(const void *opOrArgument);

#endif
