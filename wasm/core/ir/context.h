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

/// Returns true unless upstream is waiting for JavaScript; then reports that one cannot `action`.
bool checkContextMayChange(const char *action);

/// Returns what stands before the first dot of a name.
MlirStringRef dialectOfName(MlirStringRef name);

/// Loads the dialect of an op, type or attribute name. Returns false if there is no such dialect.
bool loadDialectOfName(MlirStringRef name);

/// Returns whether IR that holds an op of this name can verify.
bool operationNameIsAllowed(MlirStringRef name);

/// Appends "did you mean ...?" and returns true if an op is at most `farthest` edits from `name`.
bool suggestOperations(Text *text, MlirStringRef name, unsigned farthest);

/// Appends why the op name is not allowed, and the nearest names that are.
void describeUnknownOperation(Text *text, MlirStringRef name);

#endif
