// The ops that the machine passes over, and what it says of those that it cannot run.

#ifndef MLIR_LAB_CORE_MACHINE_REFUSALS_H
#define MLIR_LAB_CORE_MACHINE_REFUSALS_H

#include "core/machine/instructions.h"

/// Hints to an optimiser or a debugger.
bool isWithoutEffect(MlirOperation op);

Handler refusalOf(MlirOperation op);

/// Appends why values of a type without a form cannot be held.
void explainUnfitType(Text *text, MlirType type);

#endif
