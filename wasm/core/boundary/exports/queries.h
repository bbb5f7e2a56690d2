// What patterns ask about IR, which need not be valid: dominance, traits, constants and effects.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_QUERIES_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_QUERIES_H

#include "core/boundary/types.h"

bool labOperationDominates(MlirOperation first, MlirOperation second, bool properly, bool post);
bool labBlockDominates(MlirBlock first, MlirBlock second, bool properly, bool post);
bool labValueDominates(MlirValue value, MlirOperation op, bool properly);

bool labOperationHasTrait(MlirOperation op, MlirIdentifier name);

OptionalAttribute labOperationMatchConstant(MlirOperation op);
bool labOperationIsMemoryEffectFree(MlirOperation op);
bool labOperationIsSpeculatable(MlirOperation op);
bool labOperationIsTriviallyDead(MlirOperation op, bool ignoresUses);

#endif
