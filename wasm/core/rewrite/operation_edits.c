// The checked rewriter's changes to single ops and values, as JavaScript calls them.

#include "core/exports.h"
#include "core/rewrite/changes.h"
#include "core/rewrite/creation.h"
#include "core/rewrite/journal.h"
#include "core/rewrite/session.h"

void labReplaceOperation(MlirOperation op, ValueList values) {
  rewriterReplace(op, values);
  finishChange();
}

void labEraseOperation(MlirOperation op) {
  rewriterErase(op);
  finishChange();
}

void labMoveOperation(MlirOperation op, MlirBlock block, OptionalOperation before) {
  rewriterMove(op, (InsertionPoint){block, before});
  finishChange();
}

void labReplaceUses(MlirValue from, MlirValue to, OptionalOperation except) {
  rewriterReplaceUses(from, to, except);
  finishChange();
}

static bool checkMayModify(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  if (op.ptr == session.root.ptr && session.pattern)
    return refuseChange(op, "cannot modify the %O that is being rewritten, only what is inside",
                        op);
  return checkMayChangeInside(parent.ptr ? parent : op, "modify an op");
}

void labSetOperand(MlirOperation op, intptr_t index, MlirValue value) {
  if (index < 0 || index >= mlirOperationGetNumOperands(op)) {
    refuseChange(op, "cannot set that operand: %O has %n", op, mlirOperationGetNumOperands(op),
                 "operand");
    return;
  }
  if (!checkMayModify(op) || !checkUsable(value, op) ||
      mlirOperationGetOperand(op, index).ptr == value.ptr)
    return;
  journalSetOperand(op, index, value);
  announceModification(op, true);
  finishChange();
}

static bool checkAttributeTook(MlirOperation op, MlirStringRef name, MlirAttribute attribute) {
  if (attribute.ptr && mlirOperationGetAttributeByName(op, name).ptr != attribute.ptr)
    return refuseChange(op, "cannot set '%S' of %O to %A, which is not of the kind that it takes",
                        name, op, attribute);
  return !session.root.ptr || checkSafeToInspect(op, "modify");
}

void labSetAttribute(MlirOperation op, MlirStringRef name, OptionalAttribute attribute) {
  if (name.length == 0) {
    refuseChange(op, "cannot set an attribute that has no name");
    return;
  }
  if (!checkMayModify(op) || mlirOperationGetAttributeByName(op, name).ptr == attribute.ptr)
    return;

  size_t start = journalPosition();
  MlirOperationSnapshot before = mlirOperationSnapshotCreate();
  mlirOperationSnapshotCapture(before, op);
  journalRecordSnapshot(op, before);
  if (attribute.ptr)
    mlirOperationSetAttributeByName(op, name, attribute);
  else
    mlirOperationRemoveAttributeByName(op, name);

  if (checkAttributeTook(op, name, attribute))
    announceModification(op, true);
  else
    journalRollBack(start);
  finishChange();
}

void labSetValueType(MlirValue value, MlirType type) {
  MlirOperation owner = ownerOfValue(value);
  if (!checkMayModify(owner) || mlirValueGetType(value).ptr == type.ptr)
    return;
  journalSetType(value, type);
  announceModification(owner, true);
  FOR_USES (use, value)
    announceModification(mlirOpOperandGetOwner(use), true);
  finishChange();
}
