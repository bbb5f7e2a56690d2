#include "core/changes/steps.h"

#include "capi/Rewrite.h"
#include "core/boundary/diagnostics.h"
#include "core/changes/access.h"
#include "core/changes/backend.h"
#include "core/changes/budget.h"
#include "core/changes/journal.h"
#include "core/changes/listener.h"
#include "core/changes/quarantine.h"
#include "core/changes/refusals.h"
#include "core/changes/step_backend.h"
#include "core/ir/validity.h"
#include "core/irdl/terminators.h"
#include "core/verification/verification.h"
#include "llvm/hooks.h"

enum { FEWEST_STEPS_PER_CHECKPOINT = 10000, OPS_TO_VERIFY_STEP_BY_STEP = 1000000 };

Rewrite *rewrite;

bool checkMayRewrite(MlirOperation root) {
  const char *action = "apply or explain patterns";
  return checkNoRewriteRuns(action) && checkAccessInside(root, action) &&
         ensureValid(validityScopeOf(root));
}

void rewriteBegin(Rewrite *inner, MlirOperation root) {
  MlirOperation scope = validityScopeOf(root);
  *inner = (Rewrite){
      .root = root, .scope = scope, .outerBackend = backendSwitch(&stepBackend), .outer = rewrite};
  rewrite = inner;
}

void rewriteEnd(void) {
  free(rewrite->created.data);
  free(rewrite->erased.data);
  free(rewrite->uncommitted.data);
  backendSwitch(rewrite->outerBackend);
  rewrite = rewrite->outer;
}

void stepBegin(Step step) {
  step.journalStart = journalPosition();
  step.listenerStart = listener ? listener->mark() : 0;
  rewrite->step = step;
  rewrite->created.count = rewrite->erased.count = 0;
  LISTENER_HEARS(stepBegan, step.root);
}

bool stepHasChanges(void) { return journalPosition() > rewrite->step.journalStart; }

void stepNoteRisk(const char *advice, MlirType from, MlirType to) {
  Step *step = &rewrite->step;
  if (step->advice)
    return;
  step->site = placeOfSite();
  step->advice = advice;
  step->from = from;
  step->to = to;
}

static MlirIdentifier actorName(const Step *step) {
  return step->name.ptr ? step->name : mlirOperationGetName(step->root);
}

static const char *actorKind(const Step *step) {
  static const char *const kinds[] = {"pattern", "the folder of", "the removal of the dead op"};
  return kinds[step->kind];
}

static MlirLocation actorPlace(const Step *step) {
  return step->place.ptr ? step->place : placeOf(step->root);
}

static bool charge(void) {
  const Step *step = &rewrite->step;
  return budgetCharge(actorKind(step), actorName(step), actorPlace(step));
}

/// Returns whether the driver has ops to visit again because of the undone step.
static bool undoCurrent(void) {
  const Step *step = &rewrite->step;
  journalRollBack(step->journalStart);
  quarantineDismissSuspects();
  if (!rewrite->worklist.ptr)
    return false;
  // What the step queued is void, but what it erased has left the worklist and must return.
  mlirGreedyDriverRewindWorklist(rewrite->worklist);
  bool queued = false;
  FOR_EACH (op, rewrite->erased)
    if (op->ptr != step->root.ptr && isAncestor(rewrite->root, *op)) {
      mlirRewriterBaseNotifyModified(rewrite->worklist, *op);
      queued = true;
    }
  return queued;
}

void stepDrop(void) {
  // Two patterns that each erase the other's root and then give up would queue each other for ever.
  if (stepHasChanges() && undoCurrent())
    charge();
}

bool stepAccept(void) {
  static const char *const kinds[] = {"pattern", "fold", "dce"};
  Step *step = &rewrite->step;
  if (step->kind != StepDeadOp && !charge()) {
    undoCurrent();
    return false;
  }
  MlirLocation blamed = quarantineReview();
  step->site = blamed.ptr ? blamed : step->site;
  rewrite->journalAfterLastStep = journalPosition();
  PUSH(rewrite->uncommitted, *step);
  LISTENER_HEARS(stepEnded, kinds[step->kind], actorName(step),
                 step->kind == StepPattern ? step->benefit : NO_BENEFIT);
  return true;
}

static void commit(void) {
  quarantineClear();
  journalCommit();
  rewrite->uncommitted.count = 0;
  rewrite->journalAfterLastStep = 0;
  rewrite->stepsWhenFoundInvalid = 0;
}

bool stepsCheckpoint(void) {
  if (rewrite->uncommitted.count == 0)
    return true;
  if (rewrite->uncommitted.count == rewrite->stepsWhenFoundInvalid ||
      !verifiesQuietly(rewrite->scope, NULL)) {
    rewrite->stepsWhenFoundInvalid = rewrite->uncommitted.count;
    return false;
  }
  commit();
  rememberValid(rewrite->scope);
  return true;
}

void stepsCheckpointIfDue(void) {
  if (rewrite->stepsPerCheckpoint == 0)
    rewrite->stepsPerCheckpoint = FEWEST_STEPS_PER_CHECKPOINT + countOperations(rewrite->scope);
  if (rewrite->uncommitted.count >= rewrite->stepsWhenFoundInvalid + rewrite->stepsPerCheckpoint &&
      quarantineIsEmpty())
    stepsCheckpoint();
}

static bool validBeforeStep(size_t step, size_t journalEnd, Finding *finding) {
  journalSeek(step < rewrite->uncommitted.count ? rewrite->uncommitted.data[step].journalStart
                                                : journalEnd);
  return verifiesQuietly(rewrite->scope, finding);
}

/// Goes back step by step while that is cheap, then in doubling strides, and bisects.
static size_t findGuiltyStep(size_t journalEnd) {
  size_t singleSteps = OPS_TO_VERIFY_STEP_BY_STEP / countOperations(rewrite->scope);
  size_t invalid = rewrite->uncommitted.count;
  size_t valid = 0;
  for (size_t tries = 0, stride = 1; stride < invalid; ++tries) {
    if (validBeforeStep(invalid - stride, journalEnd, NULL)) {
      valid = invalid - stride;
      break;
    }
    invalid -= stride;
    stride *= tries < singleSteps ? 1 : 2;
  }
  while (invalid - valid > 1) {
    size_t middle = valid + ((invalid - valid) / 2);
    *(validBeforeStep(middle, journalEnd, NULL) ? &valid : &invalid) = middle;
  }
  return valid;
}

static void blame(const Step *step, const Finding *first, const Finding *last) {
  MlirLocation site = step->site.ptr ? step->site : actorPlace(step);
  reportError(CODE_WITH("step-leaves-invalid-ir", {"name", mlirIdentifierStr(actorName(step))}),
              site, "%s '%S' leaves invalid IR: %S", actorKind(step),
              mlirIdentifierStr(actorName(step)), textRef(&first->message));
  if (step->advice)
    reportNote(NO_LOCATION, step->advice, step->from, step->to);
  reportNote(placeOf(step->root), "while rewriting this %O", step->root);
  if (first->location.ptr != mlirOperationGetLocation(step->root).ptr)
    reportNote(first->location, "the verifier objects here");
  if (!mlirStringRefEqual(textRef(&first->message), textRef(&last->message)))
    reportNote(last->location, "later steps did not mend the IR; in the end: %S",
               textRef(&last->message));
  reportNote(NO_LOCATION, "that step and all after it were undone; make the rewrite leave IR that "
                          "verifies, or add patterns that finish the job");
}

void stepsSettle(void) {
  if (!stepsCheckpoint()) {
    size_t journalEnd = journalPosition();
    size_t guilty = findGuiltyStep(journalEnd);
    Finding first;
    Finding last;
    validBeforeStep(rewrite->uncommitted.count, journalEnd, &last);
    validBeforeStep(guilty + 1, journalEnd, &first);
    Text hint = {0};
    describeIRDLTerminator(&hint, rewrite->scope, first.location);
    journalRollBack(rewrite->uncommitted.data[guilty].journalStart);
    LISTENER_HEARS(takeBack, rewrite->uncommitted.data[guilty].listenerStart);
    blame(&rewrite->uncommitted.data[guilty], &first, &last);
    if (hint.count > 0)
      reportNote(NO_LOCATION, "%S", textRef(&hint));
    free(hint.data);
    free(first.message.data);
    free(last.message.data);
  }
  commit();
}

bool stepSettleAlone(bool verifiesRoot) {
  Finding finding = {0};
  bool isValid = (!verifiesRoot && quarantineIsEmpty()) || verifiesQuietly(rewrite->root, &finding);
  if (!isValid) {
    undoCurrent();
    blame(&rewrite->uncommitted.data[0], &finding, &finding);
  }
  free(finding.message.data);
  commit();
  return isValid;
}

void stepsAbandon(void) {
  rewrite->worklist.ptr = NULL;
  journalRollBack(rewrite->journalAfterLastStep);
  stepsSettle();
}
