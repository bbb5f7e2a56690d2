// The one MLIR context of this instance, and its dialects.

#ifndef MLIR_LAB_CORE_IR_CONTEXT_H
#define MLIR_LAB_CORE_IR_CONTEXT_H

#include "core/support/text.h"

/// Regions, types and attributes nest no deeper: recursion must fit a browser worker's stack.
enum { MAX_NESTING = 200 };

extern MlirContext theContext;

static inline MlirIdentifier identifier(MlirStringRef name) {
  return mlirIdentifierGet(theContext, name);
}

/// `onDialectLoaded` may be null.
void contextCreate(bool allowUnregisteredDialects, void (*onDialectLoaded)(MlirStringRef name));

/// Returns what stands before the first dot of a name.
MlirStringRef dialectOfName(MlirStringRef name);

/// Loads the dialect of an op, type or attribute name. Returns false if there is no such dialect.
bool loadDialectOfName(MlirStringRef name);

/// Returns whether IR that holds an op of this name can verify.
bool operationNameIsAllowed(MlirStringRef name);

/// Loading a dialect frees the records of its ops as unregistered ones. Whoever keeps such records
/// outside any IR, as frozen patterns do, says so here.
void holdOperationNamesOf(MlirIdentifier dialect);
void releaseOperationNamesOf(MlirIdentifier dialect);
bool operationNamesAreHeld(MlirIdentifier dialect);

#endif
