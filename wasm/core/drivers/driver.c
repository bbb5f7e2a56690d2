#include "core/drivers/driver.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/budget.h"
#include "core/patterns/preemption.h"
#include "core/verification/verification.h"

bool beginDriver(Attempt *own, MlirOperation root, PatternSet *patterns, int32_t maxRewrites) {
  if (!checkMayRewrite(root))
    return false;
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
  return converged;
}
