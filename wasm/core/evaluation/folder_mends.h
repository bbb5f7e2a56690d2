// Where a folder of MLIR 19 declines, or departs from C and IEEE 754, though the op has a value.

#ifndef MLIR_LAB_CORE_EVALUATION_FOLDER_MENDS_H
#define MLIR_LAB_CORE_EVALUATION_FOLDER_MENDS_H

#include "mlir-c/IR.h"

/// Gives the one result of `op`, or null to ask its folder, perhaps with other operands of the same
/// result. The op is defined for the operands, and none is poison.
typedef MlirAttribute (*FolderMend)(MlirOperation op, MlirAttribute *operands);

/// Returns null for an op that needs none.
FolderMend folderMendFor(MlirOperation op);

#endif
