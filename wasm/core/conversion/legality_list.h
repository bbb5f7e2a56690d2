// How a target judges each op, for those who show the IR.

#ifndef MLIR_LAB_CORE_CONVERSION_LEGALITY_LIST_H
#define MLIR_LAB_CORE_CONVERSION_LEGALITY_LIST_H

#include "core/conversion/target.h"

/// Sets `isRecursive` if the ops inside `op` are legal with it.
typedef Verdict (*Judge)(MlirOperation op, bool *isRecursive, void *userData);

/// Appends `root` and the ops inside it as the items of a JSON array.
void listLegalities(Text *json, MlirOperation root, Judge judge, void *userData);

#endif
