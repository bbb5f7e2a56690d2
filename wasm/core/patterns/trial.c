#include "core/patterns/trial.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/budget.h"
#include "core/ir/context.h"
#include "core/patterns/attempt.h"
#include "core/patterns/pattern_steps.h"

static Reason refusal;

static bool callsRewriteFunction(const Pattern *pattern) {
  MlirOperation rewriter = mlirBlockGetLastOperation(bodyOf(pattern->definition));
  if (!bodyOf(rewriter).ptr)
    return true;
  FOR_OPERATIONS (op, bodyOf(rewriter))
    if (isNamed(op, "pdl.apply_native_rewrite"))
      return true;
  return false;
}

void trialNoteRefusal(const Call *call) {
  if (attempt->onTrial)
    describeRefusal(&refusal, call);
  else if (attempt->stepping)
    attempt->stepping->declined(call);
}

bool rewriteIsDeclined(const Pattern *pattern, MlirOperation op, Reason *reason) {
  if (!callsRewriteFunction(pattern) || pattern->isConversion)
    return false;
  refusal.sentence.count = 0;
  // A spent budget of an earlier rewrite would stop this one.
  budgetStart(op, INT32_MAX);
  SuspendedDiagnostics diagnostics = diagnosticsSuspend();
  attempt->onTrial = pattern;
  beginMatching(op);
  MlirPatternApplicator applicator = mlirPatternApplicatorCreate(theContext, pattern->set->frozen);
  bool wouldApply = mlirPatternApplicatorMatchAndRewrite(applicator, op);
  mlirPatternApplicatorDestroy(applicator);
  attempt->onTrial = NULL;
  // A mistake in the rewrite is reported by the real run, and must not cost the explanations.
  labDiagnosticsTake();
  diagnosticsResume(diagnostics);

  if (wouldApply || refusal.sentence.count == 0)
    return false;
  textAppend(textRef(&refusal.sentence), &reason->sentence);
  reason->inPattern = refusal.inPattern;
  return true;
}
