// Reading the ops of IRDL, which need not have been verified.

#ifndef MLIR_LAB_CORE_IRDL_DEFINITIONS_H
#define MLIR_LAB_CORE_IRDL_DEFINITIONS_H

#include "core/ir/navigation.h"

/// Returns the empty string for an op that has no name.
MlirStringRef symbolName(MlirOperation op);

/// Returns "dialect.name".
MlirIdentifier joinNames(MlirStringRef dialect, MlirStringRef name);

/// The same for an `irdl.operation`, `irdl.type` or `irdl.attribute` in its dialect.
MlirIdentifier qualifiedName(MlirOperation definition);

static inline bool definesTypeOrAttribute(MlirOperation op) {
  return isNamed(op, "irdl.type") || isNamed(op, "irdl.attribute");
}

/// Returns whether `op` is one of the four lists whose entries may have `names`.
bool isConstraintList(MlirOperation op);

/// Returns the op called `name` in the body of `definition`, or null.
MlirOperation partOf(MlirOperation definition, const char *name);

/// Returns the op in the body of `table` whose symbol is `name`, or null.
MlirOperation findSymbol(MlirOperation table, MlirStringRef name);

#endif
