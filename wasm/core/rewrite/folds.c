#include "core/rewrite/folds.h"

#include "core/diagnostics.h"
#include "core/pdl/matcher.h"
#include "core/rewrite/graveyard.h"
#include "core/rewrite/journal.h"
#include "core/rewrite/pattern_steps.h"
#include "core/rewrite/quarantine.h"
#include "core/rewrite/session.h"
#include "core/rewrite/steps.h"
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
  stepBegin(StepFold, NULL, op);
}

static void warnOfPreemptedPatterns(bool isReplaced) {
  ValueList operands = {0};
  operands.data = mlirOperationSnapshotGetOperands(before, &operands.count);
  FOR_EACH (entry, session.patterns->patterns) {
    Pattern *pattern = *entry;
    if (pattern->callback || pattern->warnedOfFold || !patternIsRootedAt(pattern, folded))
      continue;
    beginMatching(folded);
    if (!wouldMatch(pattern, folded, &operands) ||
        (!isReplaced && wouldMatch(pattern, folded, NULL)))
      continue;
    pattern->warnedOfFold = true;
    reportWarning(placeOf(folded),
                  "MLIR's built-in folder %s this %O before pattern '%S', which matches it, was "
                  "tried; turn folding off (--no-fold) to see what the pattern does",
                  isReplaced ? "replaced" : "changed", folded, mlirIdentifierStr(pattern->name));
    reportNote(pattern->location, "the pattern is here");
  }
}

/// A folder may change its op in place whatever it then answers.
static void recordChangeInPlace(bool isReplaced) {
  if (compared)
    return;
  compared = true;
  bool sameOperands = mlirOperationSnapshotHasSameOperands(before, folded);
  bool sameRest = mlirOperationSnapshotHasSameRest(before, folded);
  if (sameRest && (isReplaced || !sameOperands))
    warnOfPreemptedPatterns(isReplaced);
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
  if (!graveyardHolds(folded))
    recordChangeInPlace(false);
  if (errorIsPending())
    stepDrop();
  else if (changed)
    stepAccept();
  else
    quarantineDismissSuspects();
}
