#include "core/rewrite/pattern_steps.h"

#include "core/diagnostics.h"
#include "core/pdl/pdl_values.h"
#include "core/rewrite/budget.h"
#include "core/rewrite/callbacks.h"
#include "core/rewrite/session.h"
#include "core/rewrite/steps.h"
#include "core/trace/match_log.h"

void beginMatching(MlirOperation op) {
  session.candidate = op;
  pdlReleaseRanges();
  matchLogReset();
}

bool rewritingIsStopped(void) { return errorIsPending() || budgetIsSpent(); }

bool patternMayApply(const Pattern *pattern) {
  return !rewritingIsStopped() && (!session.onTrial || session.onTrial == pattern);
}

void beginPatternStep(const Pattern *pattern) {
  session.pattern = pattern;
  stepBegin(StepPattern, pattern, session.candidate);
}

bool endPatternStep(HostAnswer answer) {
  const Pattern *pattern = session.pattern;
  session.pattern = NULL;
  session.site = NO_LOCATION;
  if (answer != HostSaidYes || session.onTrial) {
    stepDrop();
    matchLogDropPattern(pattern);
    return answer == HostSaidYes;
  }
  matchLogAddToStep(pattern);
  return stepAccept();
}

HostAnswer runCallbackPattern(const Pattern *pattern, MlirOperation op) {
  HostAnswer answer = callPattern(pattern, op);
  if (answer == HostFailed || (answer == HostSaidYes) == stepHasChanges())
    return answer;
  reportError(placeOf(op), "pattern '%S', on this %O, %s", mlirIdentifierStr(pattern->name), op,
              answer == HostSaidYes
                  ? "returned true but changed nothing; return false where it does not apply"
                  : "changed the IR but returned false; return true, or check before changing");
  return HostFailed;
}

bool applyCallbackPattern(MlirOperation op, void *pattern) {
  if (!patternMayApply(pattern))
    return false;
  beginPatternStep(pattern);
  return endPatternStep(runCallbackPattern(pattern, op));
}
