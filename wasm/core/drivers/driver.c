#include "core/drivers/driver.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/budget.h"
#include "core/patterns/preemption.h"
#include "core/verification/verification.h"
#include "core/watching/pass_steps.h"

static bool checkNeedsNoConversion(const PatternSet *patterns) {
  const char *advice = "use applyPartialConversion or applyFullConversion, or in a job the option "
                       "driver (--driver partial)";
  FOR_EACH (pattern, patterns->patterns)
    if ((*pattern)->isConversion && (*pattern)->callback)
      return reportError(CODE("needs-conversion"), NO_LOCATION,
                         "'%S' is a conversion pattern, which this driver cannot apply; %s",
                         mlirIdentifierStr((*pattern)->name), advice);
  if (patterns->populations.count > 0)
    return reportError(CODE("needs-conversion"), NO_LOCATION,
                       "this driver cannot apply those of populate%SPatterns; %s",
                       mlirIdentifierStr(patterns->populations.data[0].name), advice);
  return patterns->structural.count == 0 ||
         reportError(CODE("needs-conversion"), NO_LOCATION,
                     "this driver cannot apply structural conversions; %s", advice);
}

bool beginDriver(Attempt *own, MlirOperation root, PatternSet *patterns, int32_t maxRewrites) {
  if (!checkMayRewrite(root) || !checkNeedsNoConversion(patterns))
    return false;
  watchOwnDriverBegins(root);
  attemptBegin(own, root, patterns);
  budgetStart(root, maxRewrites);
  return true;
}

bool endDriver(bool converged, int iterations) {
  preemptionReport();
  converged = converged && !budgetIsSpent();
  if (!converged && !errorIsPending())
    budgetReportLoop(iterations);
  rewrite->worklist.ptr = NULL;
  stepsSettle();
  if (!errorIsPending())
    ensureValid(rewrite->scope);
  attemptEnd();
  watchOwnDriverEnded();
  return converged;
}
