#include "core/drivers/folds.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/graveyard.h"
#include "core/changes/journal.h"
#include "core/changes/quarantine.h"
#include "core/changes/steps.h"
#include "core/guards/unreadable.h"
#include "core/patterns/preemption.h"
#include "core/trace/trace.h"

static MlirOperation folded;

/// The op before its folder ran. It is reused until a folder changes its op in place.
static MlirOperationSnapshot before;
static bool compared;

void foldBegins(MlirOperation op) {
  if (!before.ptr)
    before = mlirOperationSnapshotCreate();
  mlirOperationSnapshotCapture(before, op);
  folded = op;
  compared = false;
  stepBegin((Step){.kind = StepFold, .root = op});
}

/// A folder may change its op in place whatever it then answers.
static void recordChangeInPlace(bool isReplaced) {
  if (compared)
    return;
  compared = true;
  bool sameOperands = mlirOperationSnapshotHasSameOperands(before, folded);
  bool sameRest = mlirOperationSnapshotHasSameRest(before, folded);
  if (sameRest && (isReplaced || !sameOperands)) {
    ValueList operands = {0};
    operands.data = mlirOperationSnapshotGetOperands(before, &operands.count);
    preemptionNoteFold(folded, operands, isReplaced);
  }
  if (sameRest && sameOperands)
    return;
  journalRecordSnapshot(folded, before);
  before.ptr = NULL;
  traceNoteModified(folded);
  if (!sameRest)
    FOR_RESULTS (result, folded)
      FOR_USES (use, result)
        traceNoteModified(mlirOpOperandGetOwner(use));
}

void foldCreated(MlirOperation constant) {
  journalRecordNewOperation(constant);
  traceNoteArrival(constant);
}

void foldReplaces(MlirOperation op, ValueList values) {
  recordChangeInPlace(true);
  traceNoteReplaced(op, values);
  FOR_RESULTS (result, op)
    FOR_USES (use, result) {
      MlirOperation user = mlirOpOperandGetOwner(use);
      journalRecordOperand(user, (intptr_t)mlirOpOperandGetOperandNumber(use));
      if (quarantineHolds(user))
        quarantineSuspect(user, NO_LOCATION);
    }
}

void foldEnds(bool changed) {
  bool remains = !graveyardHolds(folded);
  if (remains)
    recordChangeInPlace(false);
  if (errorIsPending() || (changed && remains && unreadablePartOf(folded)))
    stepDrop();
  else if (changed)
    stepAccept();
  else
    quarantineDismissSuspects();
}
