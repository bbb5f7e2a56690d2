#include "core/changes/step_backend.h"

#include "capi/Rewrite.h"
#include "core/changes/budget.h"
#include "core/changes/inspectable.h"
#include "core/changes/listener.h"
#include "core/changes/quarantine.h"
#include "core/changes/refusals.h"
#include "core/changes/steps.h"

#define NO_TYPE ((MlirType){NULL})

bool checkInRewrite(MlirOperation owner, const char *action) {
  if (!rewrite->isWritable)
    return refuseChange(CODE("read-only"), owner,
                        "cannot %s here: the IR is read-only in a constraint; make changes "
                        "in the rewrite",
                        action);
  return !owner.ptr || isAncestor(rewrite->root, owner) ||
         refuseChange(CODE("out-of-scope"), owner,
                      "cannot %s outside the %O that is being rewritten", action, rewrite->root);
}

static bool checkMayModify(MlirOperation op) {
  return op.ptr != rewrite->root.ptr || !rewrite->isWritable ||
         refuseChange(CODE("out-of-scope"), op,
                      "cannot modify the %O that is being rewritten, only what is inside", op);
}

static void suspect(MlirOperation op) { quarantineSuspect(op, placeOfSite()); }

static bool isTerminator(MlirOperation op) {
  return op.ptr && mlirOperationHasTrait(op, MlirOperationTraitTerminator);
}

/// An op's validity depends on how its blocks end. Verifying a whole function each time would be
/// too slow, and is not needed for safety: see the quarantine.
static void suspectParentOf(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  bool endsBlock = isTerminator(op) || !mlirOperationGetNextInBlock(op).ptr;
  if (quarantineHolds(parent) || (endsBlock && !isIsolated(parent)))
    suspect(parent);
}

static void moving(MlirOperation op) {
  suspectParentOf(op);
  LISTENER_HEARS(leaving, op);
}

static void burying(MlirOperation op) {
  stepNoteRisk(NULL, NO_TYPE, NO_TYPE);
  moving(op);
}

static void arrived(MlirOperation op) {
  suspect(op);
  suspectParentOf(op);
  LISTENER_HEARS(arrived, op);
  if (rewrite->worklist.ptr)
    mlirRewriterBaseNotifyInserted(rewrite->worklist, op);
}

static MlirWalkResult createdInside(MlirOperation op, void *outermost) {
  budgetChargeSize(mlirOperationGetNumOperands(op) + mlirOperationGetNumResults(op));
  if (op.ptr == outermost)
    return MlirWalkResultAdvance;
  budgetChargeSize(SIZE_PER_STEP);
  // It may be the clone of an invalid op.
  suspect(op);
  if (rewrite->worklist.ptr)
    mlirRewriterBaseNotifyInserted(rewrite->worklist, op);
  return MlirWalkResultAdvance;
}

static void created(MlirOperation op) {
  PUSH(rewrite->created, op);
  arrived(op);
  mlirOperationWalk(op, createdInside, op.ptr, MlirWalkPreOrder);
}

static void modified(MlirOperation op, bool mayBreak) {
  if (mayBreak || quarantineHolds(op)) {
    suspect(op);
    suspectParentOf(op);
  }
  LISTENER_HEARS(modified, op);
  if (rewrite->worklist.ptr)
    mlirRewriterBaseNotifyModified(rewrite->worklist, op);
}

static void erasing(MlirOperation op) {
  PUSH(rewrite->erased, op);
  if (quarantineHolds(op))
    suspect(op);
  LISTENER_HEARS(erasing, op);
  if (rewrite->worklist.ptr)
    mlirRewriterBaseNotifyErased(rewrite->worklist, op);
}

static MlirWalkResult dequeue(MlirOperation op, void *userData) {
  (void)userData;
  mlirRewriterBaseNotifyErased(rewrite->worklist, op);
  return MlirWalkResultAdvance;
}

/// The driver queues what an erased op used. In a cycle, that has been erased just before.
static void buried(MlirOperation op) {
  if (rewrite->worklist.ptr && mlirOperationGetNumRegions(op) > 0)
    mlirOperationWalk(op, dequeue, NULL, MlirWalkPostOrder);
}

static bool isNew(MlirOperation op) {
  FOR_EACH (candidate, rewrite->created)
    if (candidate->ptr == op.ptr)
      return true;
  return false;
}

static void redirecting(MlirOperation user, MlirValue from, MlirValue to) {
  if (isNew(user) && isNew(definingOperation(to))) {
    quarantineSuspectCycle(user, placeOfSite());
    stepNoteRisk(
        "the replacement uses the value that it replaces, and so ends up using its own result",
        NO_TYPE, NO_TYPE);
  }
  if (mlirValueGetType(from).ptr != mlirValueGetType(to).ptr)
    stepNoteRisk("it replaces a value of type %T with one of type %T", mlirValueGetType(from),
                 mlirValueGetType(to));
}

bool printsSafelyAsIsolated(MlirOperation op) {
  return isIsolated(op) && bodyOf(op).ptr && !quarantineHolds(op) && verifiesWithoutInsides(op);
}

static void blocksChanged(MlirOperation owner) {
  if (!printsSafelyAsIsolated(owner))
    suspect(owner);
  LISTENER_HEARS(modified, owner);
}

const Backend stepBackend = {
    .work = "patterns are being applied",
    .checkMayChangeInside = checkInRewrite,
    .checkMayModify = checkMayModify,
    .checkOutcome = checkSafeToInspect,
    .created = created,
    .arrived = arrived,
    .moving = moving,
    .burying = burying,
    .erasing = erasing,
    .buried = buried,
    .redirecting = redirecting,
    .modified = modified,
    .blocksChanged = blocksChanged,
};
