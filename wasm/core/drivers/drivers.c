// The greedy driver, steered through the hooks of its patch, and the single walk.

#include "capi/Rewrite.h"
#include "core/boundary/diagnostics.h"
#include "core/changes/budget.h"
#include "core/changes/checked_rewriter.h"
#include "core/changes/graveyard.h"
#include "core/changes/quarantine.h"
#include "core/changes/session.h"
#include "core/changes/steps.h"
#include "core/drivers/folds.h"
#include "core/drivers/preemption.h"
#include "core/exports.h"
#include "core/guards/hazards.h"
#include "core/ir/activity.h"
#include "core/ir/context.h"
#include "core/modules/modules.h"
#include "core/patterns/pattern_steps.h"
#include "core/trace/trace.h"
#include "llvm/hooks.h"

static struct {
  bool fold;
  bool dce;
  bool cseConstants;
} switches;

/// What a driver is trying: ours, or, when there is no session, that of a pass.
static struct {
  MlirGreedyPhase phase;
  MlirOperation op;
  MlirIdentifier name;
  MlirLocation location;
  InsertionPoint after;
  size_t freedBefore;
} attempt;

static const char canonicalizationActor[] = "a canonicalization pattern for";

bool mlirHookGreedyIsStopped(void) {
  return session.root.ptr ? rewritingIsStopped() : budgetIsSpent();
}

/// Constant CSE and region simplification cannot be undone, so they wait until the IR verifies.
static bool beginUnjournaledStep(MlirOperation op) {
  if (!stepsCheckpoint())
    return false;
  traceBeginStep(op);
  return true;
}

static bool beginOwnPhase(MlirGreedyPhase phase, MlirOperation op) {
  switch (phase) {
  case MlirGreedyPhaseConstant:
    if (!switches.cseConstants || !beginUnjournaledStep(op))
      return false;
    attempt.after =
        (InsertionPoint){mlirOperationGetBlock(op), mlirOperationGetPreviousInBlock(op)};
    traceNoteLeaving(op);
    return true;
  case MlirGreedyPhaseDeadOp:
    return switches.dce && quarantineAllowsDeadOpRemoval(op);
  case MlirGreedyPhaseFold:
    if (!switches.fold || !quarantineAllowsFold(op))
      return false;
    foldBegins(op);
    return true;
  case MlirGreedyPhasePatterns:
    beginMatching(op);
    return true;
  case MlirGreedyPhaseRegions:
    if (!beginUnjournaledStep(op))
      return false;
    attempt.freedBefore = traceCountFreed();
    return true;
  }
  return false;
}

static bool beginPhaseOfPass(MlirGreedyPhase phase, MlirOperation op) {
  if (phase != MlirGreedyPhasePatterns)
    return true;
  if (hazardousToCanonicalize(op))
    return false;
  activityBegin(canonicalizationActor, op);
  return true;
}

bool mlirHookGreedyPhaseBegins(MlirRewriterBase rewriter, MlirGreedyPhase phase, MlirOperation op) {
  if (mlirHookGreedyIsStopped())
    return false;
  attempt.phase = phase;
  attempt.op = op;
  attempt.name = mlirOperationGetName(op);
  attempt.location = mlirOperationGetLocation(op);
  if (!session.root.ptr)
    return beginPhaseOfPass(phase, op);
  session.driver = rewriter;
  return beginOwnPhase(phase, op);
}

static void endConstantPhase(bool wasMerged) {
  if (!wasMerged) {
    if (mlirOperationGetBlock(attempt.op).ptr == attempt.after.block.ptr &&
        mlirOperationGetPreviousInBlock(attempt.op).ptr == attempt.after.before.ptr)
      return;
    traceNoteArrival(attempt.op);
  }
  traceEndStep("constant", mlirIdentifierStr(attempt.name), NO_BENEFIT);
}

static void endOwnPhase(bool changed) {
  switch (attempt.phase) {
  case MlirGreedyPhaseConstant:
    endConstantPhase(changed);
    return;
  case MlirGreedyPhaseRegions:
    // Upstream does not count the removal of a dead block argument as a change.
    if (!changed && traceCountFreed() == attempt.freedBefore)
      return;
    forgetValidity();
    traceNoteUnknownChanges(session.root);
    traceEndStepIfChanged("region", stringRef("simplify"));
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

static void endPhaseOfPass(bool changed) {
  if (attempt.phase == MlirGreedyPhasePatterns)
    activityEnd();
  if (changed && attempt.phase == MlirGreedyPhaseFold)
    budgetCharge("the folder of", attempt.name, attempt.location);
  else if (changed && attempt.phase == MlirGreedyPhasePatterns)
    budgetCharge(canonicalizationActor, attempt.name, attempt.location);
}

void mlirHookGreedyPhaseEnded(bool changed) {
  if (session.root.ptr)
    endOwnPhase(changed);
  else
    endPhaseOfPass(changed);
}

bool mlirHookGreedyTakesErasure(MlirOperation op) {
  bool isDead = attempt.phase == MlirGreedyPhaseDeadOp;
  if (!session.root.ptr || !(isDead || attempt.phase == MlirGreedyPhaseFold))
    return false;
  // Only IR that is invalid, or cyclic, can still use something of an op that upstream erases.
  if (!checkUnused(op))
    return true;
  if (isDead)
    stepBegin(StepDeadOp, NULL, op);
  buryOperation(op);
  if (isDead)
    stepAccept();
  return true;
}

static void operationInserted(MlirOperation op) {
  if (attempt.phase == MlirGreedyPhaseFold)
    foldCreated(op);
}

static void operationReplaced(MlirOperation op, const MlirValue *values, size_t count) {
  if (attempt.phase == MlirGreedyPhaseFold)
    foldReplaces(op, (ValueList){values, count});
  else
    traceNoteReplaced(op, (ValueList){values, count});
}

static bool beginDriver(MlirOperation root, PatternSet *patterns, int32_t maxRewrites) {
  if (!sessionBegin(root, patterns))
    return false;
  budgetStart(root, maxRewrites);
  stepsReset();
  return true;
}

static bool endDriver(bool converged, int iterations) {
  preemptionReport();
  converged = converged && !budgetIsSpent();
  if (!converged && !errorIsPending())
    budgetReportLoop(iterations);
  session.driver.ptr = NULL;
  stepsSettle();
  if (!errorIsPending())
    ensureValid(session.scope);
  sessionEnd();
  return converged;
}

bool labApplyGreedily(MlirOperation root, PatternSet *patterns, bool fold, bool dce,
                      bool cseConstants, bool topDown, int32_t regionSimplification,
                      int32_t maxIterations, int32_t maxRewrites) {
  if (!isIsolated(root))
    return reportError(CODE("not-isolated"), placeOf(root),
                       "patterns are applied greedily inside an op that is isolated "
                       "from above, such as a module or a function; %O is not",
                       root);
  if (!beginDriver(root, patterns, maxRewrites))
    return false;
  switches.fold = fold;
  switches.dce = dce;
  switches.cseConstants = cseConstants;
  MlirGreedyOptions options = {topDown,           regionSimplification, maxIterations,
                               operationInserted, traceNoteModified,    operationReplaced};
  return endDriver(mlirApplyPatternsGreedilyWithOptions(root, patterns->frozen, &options),
                   maxIterations);
}

bool labWalkAndApply(MlirOperation root, PatternSet *patterns) {
  // Each op is visited once, so the walk ends by itself.
  if (!beginDriver(root, patterns, INT32_MAX))
    return false;
  // Nothing is committed during the walk, so an op that a step has erased is still in memory.
  Operations ops = collectOperations(root, MlirWalkPostOrder);
  MlirPatternApplicator applicator = mlirPatternApplicatorCreate(theContext, patterns->frozen);
  FOR_EACH (op, ops) {
    if (op->ptr == root.ptr || rewritingIsStopped() || graveyardHolds(*op))
      continue;
    beginMatching(*op);
    mlirPatternApplicatorMatchAndRewrite(applicator, *op);
  }
  mlirPatternApplicatorDestroy(applicator);
  free(ops.data);
  return endDriver(true, 1);
}
