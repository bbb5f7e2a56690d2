// The one way in which PDL rewrites and JavaScript change the IR. Each function either makes its
// change through the journal and returns true, or reports why it must not and changes nothing.

#ifndef MLIR_LAB_CORE_CHANGES_CHECKED_REWRITER_H
#define MLIR_LAB_CORE_CHANGES_CHECKED_REWRITER_H

#include "core/boundary/types.h"

typedef struct InsertionPoint {
  MlirBlock block;
  /// Null for the end of the block.
  MlirOperation before;
} InsertionPoint;

static inline InsertionPoint pointBefore(MlirOperation op) {
  return (InsertionPoint){mlirOperationGetBlock(op), op};
}

/// Checks that the regions of `owner` may be changed now; `action` completes "cannot ...".
bool checkMayChangeInside(MlirOperation owner, const char *action);

/// Checks that `owner` may have so many levels of ops inside it.
bool checkDepth(MlirOperation owner, int levels, const char *action);

/// Checks that something with `height` levels of ops inside it may be put at `point`.
bool checkInsertionPoint(InsertionPoint point, int height, const char *action);

/// Checks that `value` exists, in the module of `user`.
bool checkUsable(MlirValue value, MlirOperation user);

bool rewriterReplaceUses(MlirValue from, MlirValue to, MlirOperation except);
bool rewriterReplace(MlirOperation op, ValueList values);
bool rewriterErase(MlirOperation op);

/// PDL may erase an op before its users, so its uses are checked later, with `checkUnused`.
bool rewriterEraseBeforeUsers(MlirOperation op);
bool checkUnused(MlirOperation op);

bool rewriterMove(MlirOperation op, InsertionPoint point);

/// Erase and move for callers that have made the checks themselves.
void buryOperation(MlirOperation op);
void relocateOperation(MlirOperation op, InsertionPoint point);

/// Ends the changes of one call from JavaScript.
void finishChange(void);

#endif
