#include "core/changes/changes.h"

#include "capi/Rewrite.h"
#include "core/boundary/diagnostics.h"
#include "core/changes/budget.h"
#include "core/changes/quarantine.h"
#include "core/changes/session.h"
#include "core/changes/steps.h"
#include "core/trace/trace.h"

static bool isTerminator(MlirOperation op) {
  return op.ptr && mlirOperationHasTrait(op, MlirOperationTraitTerminator);
}

/// An op's validity depends on how its blocks end. Verifying a whole function each time would be
/// too slow, and is not needed for safety: see the quarantine.
static void suspectParentOf(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  bool endsBlock = isTerminator(op) || !mlirOperationGetNextInBlock(op).ptr;
  if (quarantineHolds(parent) || (endsBlock && !isIsolated(parent)))
    quarantineSuspect(parent, session.site);
}

void announceLeaving(MlirOperation op) {
  if (!session.root.ptr)
    return;
  suspectParentOf(op);
  traceNoteLeaving(op);
}

void announceArrival(MlirOperation op) {
  if (!session.root.ptr)
    return;
  quarantineSuspect(op, session.site);
  suspectParentOf(op);
  traceNoteArrival(op);
  if (session.driver.ptr)
    mlirRewriterBaseNotifyInserted(session.driver, op);
}

static MlirWalkResult announceNested(MlirOperation op, void *outermost) {
  budgetChargeSize(mlirOperationGetNumOperands(op) + mlirOperationGetNumResults(op));
  if (op.ptr == outermost)
    return MlirWalkResultAdvance;
  budgetChargeSize(SIZE_PER_STEP);
  // It may be the clone of an invalid op.
  quarantineSuspect(op, session.site);
  if (session.driver.ptr)
    mlirRewriterBaseNotifyInserted(session.driver, op);
  return MlirWalkResultAdvance;
}

void announceCreation(MlirOperation op) {
  if (!session.root.ptr)
    return;
  stepNoteCreated(op);
  announceArrival(op);
  mlirOperationWalk(op, announceNested, op.ptr, MlirWalkPreOrder);
}

void announceModification(MlirOperation op, bool mayBreak) {
  if (!session.root.ptr)
    return;
  if (mayBreak || quarantineHolds(op)) {
    quarantineSuspect(op, session.site);
    suspectParentOf(op);
  }
  traceNoteModified(op);
  if (session.driver.ptr)
    mlirRewriterBaseNotifyModified(session.driver, op);
}

void announceErasure(MlirOperation op) {
  if (!session.root.ptr)
    return;
  stepNoteErased(op);
  if (quarantineHolds(op))
    quarantineSuspect(op, session.site);
  traceNoteErased(op);
  if (session.driver.ptr)
    mlirRewriterBaseNotifyErased(session.driver, op);
}

static bool verifiesWithoutInsides(MlirOperation op) {
  Finding finding;
  beginFinding(&finding);
  bool valid = mlirOperationVerifyInvariants(op);
  endFinding(&finding);
  free(finding.message.data);
  return valid;
}

void announceBlockChange(MlirOperation owner) {
  if (!session.root.ptr)
    return;
  // The printer of an isolated op trusts only its entry block: that it is there, and its arguments.
  if (!isIsolated(owner) || !bodyOf(owner).ptr || quarantineHolds(owner) ||
      !verifiesWithoutInsides(owner))
    quarantineSuspect(owner, session.site);
  traceNoteModified(owner);
}
