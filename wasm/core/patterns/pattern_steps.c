#include "core/patterns/pattern_steps.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/budget.h"
#include "core/changes/refusals.h"
#include "core/changes/steps.h"
#include "core/ir/pdl_values.h"
#include "core/patterns/attempt.h"
#include "core/patterns/callbacks.h"
#include "core/patterns/match_log.h"
#include "core/patterns/preemption.h"

void beginMatching(MlirOperation op) {
  attempt->candidate = op;
  pdlReleaseRanges();
  matchLogReset();
}

bool rewritingIsStopped(void) { return errorIsPending() || budgetIsSpent(); }

bool patternMayApply(const Pattern *pattern) {
  return !rewritingIsStopped() && (!attempt->onTrial || attempt->onTrial == pattern);
}

void beginPatternStep(const Pattern *pattern) {
  attempt->applying = pattern;
  rewrite->isWritable = true;
  if (attempt->stepping) {
    attempt->stepping->begin(pattern);
    return;
  }
  stepBegin((Step){.kind = StepPattern,
                   .root = attempt->candidate,
                   .name = pattern->name,
                   .place = pattern->location,
                   .benefit = pattern->benefit});
}

bool endPatternStep(HostAnswer answer) {
  const Pattern *pattern = attempt->applying;
  attempt->applying = NULL;
  rewrite->isWritable = false;
  siteSwitch((Site){0});
  if (attempt->stepping)
    return attempt->stepping->end(pattern, answer);
  if (answer != HostSaidYes || attempt->onTrial) {
    stepDrop();
    matchLogDropPattern(pattern);
    return answer == HostSaidYes;
  }
  matchLogAddToStep(pattern);
  if (!stepAccept())
    return false;
  preemptionNoteApplied(pattern, &rewrite->created);
  return true;
}

HostAnswer holdToAnswer(const Pattern *pattern, MlirOperation op, HostAnswer answer,
                        bool hasChanged) {
  if (answer == HostFailed || (answer == HostSaidYes) == hasChanged)
    return answer;
  reportError(CODE_WITH("pattern-misreports", {"pattern", mlirIdentifierStr(pattern->name)}),
              placeOf(op), "pattern '%S', on this %O, %s", mlirIdentifierStr(pattern->name), op,
              answer == HostSaidYes
                  ? "returned true but changed nothing; return false where it does not apply"
                  : "changed the IR but returned false; return true, or check before changing");
  return HostFailed;
}

HostAnswer runCallbackPattern(const Pattern *pattern, MlirOperation op) {
  if (attempt->stepping)
    return attempt->stepping->runCallback(pattern, op);
  HostAnswer answer = callPattern(pattern, op, (ValueList){0});
  if (answer == HostFailed)
    reportPatternFailure(pattern, op);
  return holdToAnswer(pattern, op, answer, stepHasChanges());
}

bool applyCallbackPattern(MlirOperation op, void *pattern) {
  if (!patternMayApply(pattern))
    return false;
  beginPatternStep(pattern);
  return endPatternStep(runCallbackPattern(pattern, op));
}
