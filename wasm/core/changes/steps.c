#include "core/changes/steps.h"

#include "capi/Rewrite.h"
#include "core/boundary/diagnostics.h"
#include "core/changes/budget.h"
#include "core/changes/journal.h"
#include "core/changes/quarantine.h"
#include "core/changes/session.h"
#include "core/dialects/irdl/terminators.h"
#include "core/drivers/preemption.h"
#include "core/modules/modules.h"
#include "core/trace/trace.h"
#include "llvm/hooks.h"

enum { FEWEST_STEPS_PER_CHECKPOINT = 10000, OPS_TO_VERIFY_STEP_BY_STEP = 1000000 };

typedef struct Step {
  StepKind kind;
  const Pattern *pattern;
  /// Alive, if only in the graveyard, until the step is committed.
  MlirOperation root;
  MlirLocation site;
  const char *advice;
  MlirType from;
  MlirType to;
  size_t journalStart;
  size_t traceStart;
} Step;

static Step current;
static Operations created;
static Operations erased;
static VECTOR(Step) uncommitted;
static size_t stepsWhenFoundInvalid;
static size_t stepsPerCheckpoint;
static size_t journalAfterLastStep;

void stepBegin(StepKind kind, const Pattern *pattern, MlirOperation root) {
  current = (Step){.kind = kind,
                   .pattern = pattern,
                   .root = root,
                   .journalStart = journalPosition(),
                   .traceStart = traceLength()};
  created.count = 0;
  erased.count = 0;
  traceBeginStep(root);
}

bool stepHasChanges(void) { return journalPosition() > current.journalStart; }

void stepNoteCreated(MlirOperation op) {
  PUSH(created, op);
  preemptionNoteCreated(op);
}

void stepNoteErased(MlirOperation op) { PUSH(erased, op); }

const Operations *stepErasedOperations(void) { return &erased; }

bool stepCreated(MlirOperation op) {
  FOR_EACH (candidate, created)
    if (candidate->ptr == op.ptr)
      return true;
  return false;
}

void stepNoteRisk(const char *advice, MlirType from, MlirType to) {
  if (current.advice)
    return;
  current.site = session.site;
  current.advice = advice;
  current.from = from;
  current.to = to;
}

static MlirIdentifier actorName(const Step *step) {
  return step->pattern ? step->pattern->name : mlirOperationGetName(step->root);
}

static const char *actorKind(const Step *step) {
  static const char *const kinds[] = {"pattern", "the folder of", "the removal of the dead op"};
  return kinds[step->kind];
}

static MlirLocation actorPlace(const Step *step) {
  return step->pattern && step->pattern->location.ptr ? step->pattern->location
                                                      : placeOf(step->root);
}

static bool charge(void) {
  return budgetCharge(actorKind(&current), actorName(&current), actorPlace(&current));
}

/// Returns whether the driver has ops to visit again because of the undone step.
static bool undoCurrent(void) {
  journalRollBack(current.journalStart);
  quarantineDismissSuspects();
  if (!session.driver.ptr)
    return false;
  // What the step queued is void, but what it erased has left the worklist and must return.
  mlirGreedyDriverRewindWorklist(session.driver);
  bool queued = false;
  FOR_EACH (op, erased)
    if (op->ptr != current.root.ptr && isAncestor(session.root, *op)) {
      mlirRewriterBaseNotifyModified(session.driver, *op);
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
  static const char *const traceKinds[] = {"pattern", "fold", "dce"};
  if (current.kind != StepDeadOp && !charge()) {
    undoCurrent();
    return false;
  }
  MlirLocation blamed = quarantineReview();
  current.site = blamed.ptr ? blamed : current.site;
  journalAfterLastStep = journalPosition();
  PUSH(uncommitted, current);
  if (current.pattern)
    preemptionNoteApplied(current.pattern);
  traceEndStep(traceKinds[current.kind], mlirIdentifierStr(actorName(&current)),
               current.pattern ? current.pattern->benefit : NO_BENEFIT);
  return true;
}

static void commit(void) {
  quarantineClear();
  journalCommit();
  uncommitted.count = 0;
  journalAfterLastStep = 0;
  stepsWhenFoundInvalid = 0;
}

void stepsReset(void) {
  stepsPerCheckpoint = FEWEST_STEPS_PER_CHECKPOINT + countOperations(session.scope);
}

bool stepsCheckpoint(void) {
  if (uncommitted.count == 0)
    return true;
  if (uncommitted.count == stepsWhenFoundInvalid || !verifiesQuietly(session.scope, NULL)) {
    stepsWhenFoundInvalid = uncommitted.count;
    return false;
  }
  commit();
  rememberValid(session.scope);
  return true;
}

void stepsCheckpointIfDue(void) {
  if (uncommitted.count >= stepsWhenFoundInvalid + stepsPerCheckpoint && quarantineIsEmpty())
    stepsCheckpoint();
}

static bool validBeforeStep(size_t step, size_t journalEnd, Finding *finding) {
  journalSeek(step < uncommitted.count ? uncommitted.data[step].journalStart : journalEnd);
  return verifiesQuietly(session.scope, finding);
}

/// Goes back step by step while that is cheap, then in doubling strides, and bisects.
static size_t findGuiltyStep(size_t journalEnd) {
  size_t singleSteps = OPS_TO_VERIFY_STEP_BY_STEP / countOperations(session.scope);
  size_t invalid = uncommitted.count;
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
    validBeforeStep(uncommitted.count, journalEnd, &last);
    validBeforeStep(guilty + 1, journalEnd, &first);
    Text hint = {0};
    describeIRDLTerminator(&hint, session.scope, first.location);
    journalRollBack(uncommitted.data[guilty].journalStart);
    traceTruncate(uncommitted.data[guilty].traceStart);
    blame(&uncommitted.data[guilty], &first, &last);
    if (hint.count > 0)
      reportNote(NO_LOCATION, "%S", textRef(&hint));
    free(hint.data);
    free(first.message.data);
    free(last.message.data);
  }
  commit();
}

void stepsAbandon(void) {
  journalRollBack(journalAfterLastStep);
  stepsSettle();
}
