// Upstream's passes take a program to the llvm dialect, so that the meaning of its ops is theirs.

#ifndef MLIR_LAB_CORE_PROGRAMS_LOWERING_H
#define MLIR_LAB_CORE_PROGRAMS_LOWERING_H

#include "mlir-c/IR.h"

/// Ops that no pass takes stay. Returns false after an error. It may put another in place of the
/// module.
bool lowerForMachine(MlirOperation *module);

#endif
