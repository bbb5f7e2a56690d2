// Invalid ops that upstream cannot even look at. `verb` completes "cannot ...".

#ifndef MLIR_LAB_CORE_CHANGES_INSPECTABLE_H
#define MLIR_LAB_CORE_CHANGES_INSPECTABLE_H

#include "mlir-c/IR.h"

/// Refuses an op whose operands, attributes, regions or successors are not as ODS declares them.
/// Its results do not count.
bool checkInputsAreSound(MlirOperation op, const char *verb);

/// Refuses the few kinds of op on which upstream's matcher, or the verifier of another op, crashes.
bool checkSafeToInspect(MlirOperation op, const char *verb);

#endif
