// Valid IR on which upstream's folders or canonicalization patterns trap, loop, or read stray
// memory. Such an op is left as it is, which is always a right result.

#ifndef MLIR_LAB_CORE_GUARDS_HAZARDS_H
#define MLIR_LAB_CORE_GUARDS_HAZARDS_H

#include "mlir-c/IR.h"

/// `constants` has an entry, or null, for each operand.
bool hazardousToFold(MlirOperation op, const MlirAttribute *constants);

bool hazardousToCanonicalize(MlirOperation op);

#endif
