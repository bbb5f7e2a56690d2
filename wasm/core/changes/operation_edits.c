// The checked rewriter's changes to single ops and values, as JavaScript calls them.

#include "core/changes/operation_edits.h"

#include "capi/Registration.h"
#include "core/boundary/exports.h"
#include "core/changes/access.h"
#include "core/changes/backend.h"
#include "core/changes/checked_rewriter.h"
#include "core/changes/journal.h"
#include "core/changes/listener.h"
#include "core/changes/refusals.h"
#include "core/ir/context.h"
#include "core/ir/outside_users.h"

void labReplaceOperation(MlirOperation op, ValueList values) {
  rewriterReplace(op, values);
  finishChange();
}

void labEraseOperation(MlirOperation op) {
  rewriterErase(op);
  finishChange();
}

/// No use may join two modules, since either can be disposed of first.
static void moveToOtherModule(MlirOperation op, InsertionPoint point) {
  const char *action = "move an op";
  if (!checkMayChangeInside(mlirOperationGetParentOperation(op), action) ||
      !checkInsertionPoint(point, heightOf(op), action))
    return;
  if (isSelfContained(op))
    relocateOperation(op, point);
  else
    refuseChange(CODE("other-module"), op,
                 "cannot move %O to another module while it uses, or is used by, ops that "
                 "stay behind",
                 op);
}

void labMoveOperation(MlirOperation op, MlirBlock block, OptionalOperation before) {
  InsertionPoint point = {block, before};
  if (backend->work || topOf(op).ptr == topOf(mlirBlockGetParentOperation(block)).ptr)
    rewriterMove(op, point);
  else
    moveToOtherModule(op, point);
  finishChange();
}

void labReplaceUses(MlirValue from, MlirValue to, OptionalOperation except) {
  rewriterReplaceUses(from, to, except);
  finishChange();
}

bool checkMayModify(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  return BACKEND_ALLOWS(checkMayModify, op) &&
         checkMayChangeInside(parent.ptr && !isPassRoot(op) ? parent : op, "modify an op");
}

void labSetOperand(MlirOperation op, intptr_t index, MlirValue value) {
  if (index < 0 || index >= mlirOperationGetNumOperands(op)) {
    refuseChange(CODE("no-such-operand"), op, "cannot set that operand: %O has %n", op,
                 mlirOperationGetNumOperands(op), "operand");
    return;
  }
  if (!checkMayModify(op) || !checkUsable(value, op) ||
      mlirOperationGetOperand(op, index).ptr == value.ptr)
    return;
  journalSetOperand(op, index, value);
  BACKEND_HEARS(modified, op, true);
  finishChange();
}

size_t beginModification(MlirOperation op) {
  size_t start = journalPosition();
  MlirOperationSnapshot before = mlirOperationSnapshotCreate();
  mlirOperationSnapshotCapture(before, op);
  journalRecordSnapshot(op, before);
  return start;
}

static void endModification(MlirOperation op, size_t start, bool isAccepted) {
  if (isAccepted && BACKEND_ALLOWS(checkOutcome, op, "modify"))
    BACKEND_HEARS(modified, op, true);
  else
    journalRollBack(start);
  finishChange();
}

void labSetOperands(MlirOperation op, ValueList values) {
  if (!checkMayModify(op))
    return;
  FOR_EACH (value, values)
    if (!checkUsable(*value, op))
      return;
  if (values.count > 0 && mlirOperationNameGetFixedNumOperands(theContext, nameOf(op)) == 0) {
    refuseChange(CODE("no-such-operand"), op, "cannot give operands to %O, which takes none", op);
    return;
  }
  size_t start = beginModification(op);
  mlirOperationSetOperands(op, (intptr_t)values.count, values.data);
  endModification(op, start, true);
}

void labSetSuccessor(MlirOperation op, intptr_t index, MlirBlock block) {
  if (!checkMayModify(op))
    return;
  if (mlirBlockGetParentRegion(block).ptr !=
      mlirBlockGetParentRegion(mlirOperationGetBlock(op)).ptr) {
    refuseChange(CODE("wrong-block"), op,
                 "cannot set that successor: it must be a block of the same region as %O", op);
    return;
  }
  journalSetSuccessor(op, index, block);
  BACKEND_HEARS(modified, op, true);
  finishChange();
}

void labSetLocation(MlirOperation op, MlirLocation location) {
  if (!checkMayModify(op) || mlirOperationGetLocation(op).ptr == location.ptr)
    return;
  beginModification(op);
  mlirOperationSetLocation(op, location);
  BACKEND_HEARS(modified, op, false);
  finishChange();
}

static bool checkAttributeTook(MlirOperation op, MlirStringRef name, MlirAttribute attribute) {
  if (attribute.ptr && mlirOperationGetAttributeByName(op, name).ptr != attribute.ptr)
    return refuseChange(CODE_WITH("wrong-attribute-kind", {"attribute", name}), op,
                        "cannot set '%S' of %O to %A, which is not of the kind that it takes", name,
                        op, attribute);
  return true;
}

void labSetAttribute(MlirOperation op, MlirStringRef name, OptionalAttribute attribute) {
  if (name.length == 0) {
    refuseChange(CODE("invalid-attribute"), op, "cannot set an attribute that has no name");
    return;
  }
  if (!checkMayModify(op) || mlirOperationGetAttributeByName(op, name).ptr == attribute.ptr)
    return;

  size_t start = beginModification(op);
  if (attribute.ptr)
    mlirOperationSetAttributeByName(op, name, attribute);
  else
    mlirOperationRemoveAttributeByName(op, name);
  endModification(op, start, checkAttributeTook(op, name, attribute));
}

void labSetValueType(MlirValue value, MlirType type) {
  MlirOperation owner = ownerOfValue(value);
  if (!BACKEND_ALLOWS(checkMayRetype, value) || !checkMayModify(owner) ||
      mlirValueGetType(value).ptr == type.ptr)
    return;
  journalSetType(value, type);
  BACKEND_HEARS(modified, owner, true);
  if (mlirValueIsABlockArgument(value))
    LISTENER_HEARS(blockChanged, mlirBlockArgumentGetOwner(value));
  FOR_USES (use, value)
    BACKEND_HEARS(modified, mlirOpOperandGetOwner(use), true);
  finishChange();
}
