#include "core/drivers/steering.h"

#include "core/changes/budget.h"
#include "core/guards/hazards.h"
#include "core/ir/activity.h"
#include "core/support/text.h"

static const char *patternActor(void) {
  MlirIdentifier pass = activityInnermost().pass;
  bool isOtherPass = pass.ptr && !stringIs(mlirIdentifierStr(pass), "canonicalize");
  return isOtherPass ? "a pattern for" : "a canonicalization pattern for";
}

static bool beginPhaseOfPass(Steering *self, MlirRewriterBase rewriter) {
  (void)rewriter;
  if (self->phase != MlirGreedyPhasePatterns)
    return true;
  if (hazardousToCanonicalize(self->op))
    return false;
  activityBegin(patternActor(), self->op);
  return true;
}

static void endPhaseOfPass(Steering *self, bool changed) {
  if (self->phase == MlirGreedyPhasePatterns)
    activityEnd();
  if (changed && self->phase == MlirGreedyPhaseFold)
    budgetCharge("the folder of", self->name, self->location);
  else if (changed && self->phase == MlirGreedyPhasePatterns)
    budgetCharge(patternActor(), self->name, self->location);
}

static Steering ofPasses = {
    .isStopped = budgetIsSpent, .phaseBegins = beginPhaseOfPass, .phaseEnded = endPhaseOfPass};
static Steering *innermost = &ofPasses;

void steeringBegin(Steering *inner) {
  inner->outer = innermost;
  innermost = inner;
}

void steeringEnd(void) { innermost = innermost->outer; }

MlirGreedyPhase steeredPhase(void) { return innermost->phase; }

bool mlirHookGreedyIsStopped(void) { return innermost->isStopped(); }

bool mlirHookGreedyPhaseBegins(MlirRewriterBase rewriter, MlirGreedyPhase phase, MlirOperation op) {
  if (innermost->isStopped())
    return false;
  innermost->phase = phase;
  innermost->op = op;
  innermost->name = mlirOperationGetName(op);
  innermost->location = mlirOperationGetLocation(op);
  return innermost->phaseBegins(innermost, rewriter);
}

void mlirHookGreedyPhaseEnded(bool changed) { innermost->phaseEnded(innermost, changed); }

bool mlirHookGreedyTakesErasure(MlirOperation op) {
  return innermost->takesErasure && innermost->takesErasure(innermost, op);
}
