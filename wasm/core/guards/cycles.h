// Values that are computed from themselves. They verify in unreachable blocks and in graph regions,
// such as a module's body, and a pattern can leave them behind.

#ifndef MLIR_LAB_CORE_GUARDS_CYCLES_H
#define MLIR_LAB_CORE_GUARDS_CYCLES_H

#include "mlir-c/IR.h"

bool usesOwnResult(MlirOperation op);

/// Returns whether `op` is among the few producers behind its operands that a pattern looks at. The
/// pattern might then replace it with itself.
bool feedsItselfClosely(MlirOperation op);

/// Returns whether going from `op` to the ops that define its operands, for as long as their names
/// begin with `prefix`, can go on for ever.
bool leadsIntoCycle(MlirOperation op, const char *prefix);

#endif
