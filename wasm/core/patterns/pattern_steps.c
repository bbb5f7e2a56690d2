#include "core/patterns/pattern_steps.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/budget.h"
#include "core/changes/session.h"
#include "core/changes/steps.h"
#include "core/ir/pdl_values.h"
#include "core/patterns/callbacks.h"
#include "core/patterns/match_log.h"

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
  reportError(CODE_WITH("pattern-misreports", {"pattern", mlirIdentifierStr(pattern->name)}),
              placeOf(op), "pattern '%S', on this %O, %s", mlirIdentifierStr(pattern->name), op,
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
