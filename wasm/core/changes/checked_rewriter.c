#include "core/changes/checked_rewriter.h"

#include "core/changes/access.h"
#include "core/changes/backend.h"
#include "core/changes/graveyard.h"
#include "core/changes/journal.h"
#include "core/changes/listener.h"
#include "core/changes/refusals.h"
#include "core/ir/context.h"
#include "core/ir/outside_users.h"

void finishChange(void) { BACKEND_HEARS(callEnded); }

bool checkMayChangeInside(MlirOperation owner, const char *action) {
  return checkAccessInside(owner, action) && BACKEND_ALLOWS(checkMayChangeInside, owner, action) &&
         (owner.ptr ||
          refuseChange(CODE("top-level-module"), owner,
                       "cannot %s: a top-level module can only be disposed of", action));
}

static bool checkMayChange(MlirOperation op, const char *verb) {
  if (graveyardHolds(op))
    return refuseChange(CODE("erased-object"), op,
                        "cannot %s %O%L: it was already replaced or erased in this step; do "
                        "only one of the two, and mind that two ops of a pattern can match the "
                        "same op",
                        verb, op, mlirOperationGetLocation(op));
  return BACKEND_ALLOWS(checkMayRemove, op, verb) &&
         checkMayChangeInside(mlirOperationGetParentOperation(op), verb);
}

bool checkDepth(MlirOperation owner, int levels, const char *action) {
  return depthOf(owner) + levels <= MAX_NESTING ||
         refuseChange(CODE("nested-too-deeply"), owner,
                      "cannot %s: regions would nest more than %d deep, which is the limit", action,
                      MAX_NESTING);
}

bool checkInsertionPoint(InsertionPoint point, int height, const char *action) {
  MlirOperation owner = mlirBlockGetParentOperation(point.block);
  if (graveyardHolds(owner))
    return refuseChange(CODE("erased-object"), owner,
                        "cannot %s: new ops go before the root, which was already replaced "
                        "or erased; create them first",
                        action);
  return checkMayChangeInside(owner, action) && checkDepth(owner, 1 + height, action);
}

static bool areInOneTree(MlirOperation first, MlirOperation second) {
  MlirOperation parent = mlirOperationGetParentOperation(first);
  bool areClose =
      parent.ptr && second.ptr &&
      (parent.ptr == second.ptr || parent.ptr == mlirOperationGetParentOperation(second).ptr);
  return first.ptr == second.ptr || areClose || topOf(first).ptr == topOf(second).ptr;
}

bool checkUsable(MlirValue value, MlirOperation user) {
  MlirOperation owner = ownerOfValue(value);
  BACKEND_HEARS(handedOver, value);
  // Only the argument of a block that a conversion has replaced has no owner.
  if (!owner.ptr || areInOneTree(owner, user))
    return true;
  if (graveyardHolds(owner))
    return refuseChange(CODE("erased-object"), user,
                        "cannot use a value of %O%L, which was already replaced or erased in "
                        "this step; use its replacement",
                        owner, mlirOperationGetLocation(owner));
  return refuseChange(CODE("other-module"), user,
                      "cannot use a value of %O from another module; clone the op into this "
                      "one",
                      owner);
}

bool checkUnused(MlirOperation op) {
  MlirOperation user = findUserOfOperation(op, true);
  return !user.ptr ||
         refuseChange(CODE("still-used"), op,
                      "cannot erase %O%L: its value is still used by %O%L; replace it instead", op,
                      mlirOperationGetLocation(op), user, mlirOperationGetLocation(user));
}

static void redirectUses(MlirValue from, MlirValue to, MlirOperation except) {
  bool retypes = mlirValueGetType(from).ptr != mlirValueGetType(to).ptr;
  MlirOpOperand next = from.ptr == to.ptr ? (MlirOpOperand){NULL} : mlirValueGetFirstUse(from);
  while (next.ptr) {
    MlirOpOperand use = next;
    next = mlirOpOperandGetNextUse(use);
    MlirOperation user = mlirOpOperandGetOwner(use);
    if (user.ptr == except.ptr)
      continue;
    BACKEND_HEARS(redirecting, user, from, to);
    journalSetOperand(user, (intptr_t)mlirOpOperandGetOperandNumber(use), to);
    BACKEND_HEARS(modified, user, retypes);
  }
}

bool rewriterReplaceUses(MlirValue from, MlirValue to, MlirOperation except) {
  if (!BACKEND_ALLOWS(checkMayRedirect, from))
    return false;
  MlirOperation owner = ownerOfValue(from);
  MlirOperation around =
      mlirValueIsAOpResult(from) ? mlirOperationGetParentOperation(owner) : owner;
  if (!checkMayChangeInside(around, "replace uses") || !checkUsable(to, owner))
    return false;
  redirectUses(from, to, except);
  return true;
}

static void disconnect(MlirOperation op, void *userData) {
  (void)userData;
  BACKEND_HEARS(erasing, op);
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i)
    journalSetOperand(op, i, (MlirValue){NULL});
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op); ++i)
    journalSetSuccessor(op, i, (MlirBlock){NULL});
}

void buryOperation(MlirOperation op) {
  BACKEND_HEARS(burying, op);
  mlirOperationWalkInErasureOrder(op, disconnect, NULL);
  journalMoveOperation(op, graveyardBlock(), NO_OPERATION);
  BACKEND_HEARS(buried, op);
}

bool rewriterEraseBeforeUsers(MlirOperation op) {
  if (!checkMayChange(op, "erase"))
    return false;
  if (backend->deferral)
    return backend->deferral->replace(op, NULL);
  buryOperation(op);
  return true;
}

bool rewriterErase(MlirOperation op) {
  return checkMayChange(op, "erase") && (backend->deferral || checkUnused(op)) &&
         rewriterEraseBeforeUsers(op);
}

static bool checkReplacements(MlirOperation op, ValueList values) {
  MlirLocation location = mlirOperationGetLocation(op);
  if (values.count != (size_t)mlirOperationGetNumResults(op))
    return refuseChange(CODE("wrong-value-count"), op,
                        "cannot replace %O%L, which has %n, with %n; give one for each result", op,
                        location, mlirOperationGetNumResults(op), "result", values.count, "value");
  FOR_EACH (value, values) {
    if (!checkUsable(*value, op))
      return false;
    if (isAncestor(op, ownerOfValue(*value)))
      return refuseChange(CODE("into-itself"), op,
                          "cannot replace %O%L with its own result or a value from inside it, "
                          "which would be erased with it",
                          op, location);
  }
  return true;
}

static bool checkInsidesUnused(MlirOperation op) {
  MlirOperation user = findUserOfOperation(op, false);
  return !user.ptr ||
         refuseChange(CODE("still-used"), op, "cannot replace %O%L: %O uses a value from inside it",
                      op, mlirOperationGetLocation(op), user);
}

bool rewriterReplace(MlirOperation op, ValueList values) {
  if (!checkMayChange(op, "replace") || !checkReplacements(op, values))
    return false;
  if (backend->deferral)
    return backend->deferral->replace(op, &values);
  if (!checkInsidesUnused(op))
    return false;
  LISTENER_HEARS(replacing, op, values);
  FOR_RESULTS (result, op)
    redirectUses(result, values.data[resultIndex], NO_OPERATION);
  buryOperation(op);
  return true;
}

void relocateOperation(MlirOperation op, InsertionPoint point) {
  BACKEND_HEARS(moving, op);
  journalMoveOperation(op, point.block, point.before);
  BACKEND_HEARS(arrived, op);
}

bool rewriterMove(MlirOperation op, InsertionPoint point) {
  MlirOperation owner = mlirBlockGetParentOperation(point.block);
  if (!checkMayChange(op, "move") || !checkInsertionPoint(point, heightOf(op), "move an op"))
    return false;
  if (isAncestor(op, owner))
    return refuseChange(CODE("into-itself"), op, "cannot move %O into itself", op);
  if (topOf(op).ptr != topOf(owner).ptr)
    return refuseChange(CODE("other-module"), op,
                        "cannot move %O to another module; clone it there", op);
  if (point.before.ptr != op.ptr)
    relocateOperation(op, point);
  return true;
}
