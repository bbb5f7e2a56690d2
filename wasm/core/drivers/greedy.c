// Upstream's greedy driver on the user's patterns, with each of its changes made a step.

#include "capi/Rewrite.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/checked_rewriter.h"
#include "core/changes/quarantine.h"
#include "core/changes/steps.h"
#include "core/drivers/driver.h"
#include "core/drivers/folds.h"
#include "core/drivers/steering.h"
#include "core/ir/validity.h"
#include "core/patterns/pattern_steps.h"
#include "core/trace/trace.h"

typedef struct Greedy {
  /// First, so that a pointer to it is one to the whole.
  Steering steering;
  bool fold;
  bool dce;
  bool cseConstants;
  /// Where a constant stood, and how much had been freed, when the phase began.
  InsertionPoint after;
  size_t freedBefore;
} Greedy;

/// Constant CSE and region simplification cannot be undone, so they wait until the IR verifies.
static bool beginUnjournaledStep(MlirOperation op) {
  if (!stepsCheckpoint())
    return false;
  traceBeginStep(op);
  return true;
}

static bool beginPhase(Steering *self, MlirRewriterBase rewriter) {
  Greedy *greedy = (Greedy *)self;
  MlirOperation op = self->op;
  rewrite->worklist = rewriter;
  switch (self->phase) {
  case MlirGreedyPhaseConstant:
    if (!greedy->cseConstants || !beginUnjournaledStep(op))
      return false;
    greedy->after =
        (InsertionPoint){mlirOperationGetBlock(op), mlirOperationGetPreviousInBlock(op)};
    traceNoteLeaving(op);
    return true;
  case MlirGreedyPhaseDeadOp:
    return greedy->dce && quarantineAllowsDeadOpRemoval(op);
  case MlirGreedyPhaseFold:
    if (!greedy->fold || !quarantineAllowsFold(op))
      return false;
    foldBegins(op);
    return true;
  case MlirGreedyPhasePatterns:
    beginMatching(op);
    return true;
  case MlirGreedyPhaseRegions:
    if (!beginUnjournaledStep(op))
      return false;
    greedy->freedBefore = traceCountFreed();
    return true;
  }
  return false;
}

static void endConstantPhase(const Greedy *greedy, bool wasMerged) {
  const Steering *self = &greedy->steering;
  if (!wasMerged) {
    if (mlirOperationGetBlock(self->op).ptr == greedy->after.block.ptr &&
        mlirOperationGetPreviousInBlock(self->op).ptr == greedy->after.before.ptr)
      return;
    traceNoteArrival(self->op);
  }
  traceEndStep("constant", self->name, NO_BENEFIT);
}

static void endPhase(Steering *self, bool changed) {
  const Greedy *greedy = (Greedy *)self;
  switch (self->phase) {
  case MlirGreedyPhaseConstant:
    endConstantPhase(greedy, changed);
    return;
  case MlirGreedyPhaseRegions:
    // Upstream does not count the removal of a dead block argument as a change.
    if (!changed && traceCountFreed() == greedy->freedBefore)
      return;
    forgetValidity();
    traceNoteUnknownChanges(rewrite->root);
    traceEndStepIfChanged("region", identifier(stringRef("simplify")));
    return;
  case MlirGreedyPhaseFold:
    foldEnds(changed);
    break;
  case MlirGreedyPhaseDeadOp:
  case MlirGreedyPhasePatterns:
    break;
  }
  if (changed)
    stepsCheckpointIfDue();
}

static bool takeErasure(Steering *self, MlirOperation op) {
  bool isDead = self->phase == MlirGreedyPhaseDeadOp;
  if (!isDead && self->phase != MlirGreedyPhaseFold)
    return false;
  // Only IR that is invalid, or cyclic, can still use something of an op that upstream erases.
  if (!checkUnused(op))
    return true;
  if (isDead)
    stepBegin((Step){.kind = StepDeadOp, .root = op});
  buryOperation(op);
  if (isDead)
    stepAccept();
  return true;
}

static void operationInserted(MlirOperation op) {
  if (steeredPhase() == MlirGreedyPhaseFold)
    foldCreated(op);
}

static void operationReplaced(MlirOperation op, const MlirValue *values, size_t count) {
  if (steeredPhase() == MlirGreedyPhaseFold)
    foldReplaces(op, (ValueList){values, count});
  else
    traceNoteReplaced(op, (ValueList){values, count});
}

bool labApplyGreedily(MlirOperation root, PatternSet *patterns, bool fold, bool dce,
                      bool cseConstants, bool topDown, int32_t regionSimplification,
                      int32_t maxIterations, int32_t maxRewrites) {
  if (!isIsolated(root))
    return reportError(CODE("not-isolated"), placeOf(root),
                       "patterns are applied greedily inside an op that is isolated "
                       "from above, such as a module or a function; %O is not",
                       root);
  Attempt own;
  if (!beginDriver(&own, root, patterns, maxRewrites))
    return false;
  Greedy greedy = {.steering = {.isStopped = rewritingIsStopped,
                                .phaseBegins = beginPhase,
                                .phaseEnded = endPhase,
                                .takesErasure = takeErasure},
                   .fold = fold,
                   .dce = dce,
                   .cseConstants = cseConstants};
  MlirGreedyOptions options = {topDown,           regionSimplification, maxIterations,
                               operationInserted, traceNoteModified,    operationReplaced};
  steeringBegin(&greedy.steering);
  bool converged = mlirApplyPatternsGreedilyWithOptions(root, patterns->frozen, &options);
  steeringEnd();
  return endDriver(converged, maxIterations);
}
