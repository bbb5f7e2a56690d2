#include "core/drivers/canonicalization.h"

#include "capi/Rewrite.h"
#include "core/definitions/definitions.h"
#include "core/ir/context.h"
#include "core/patterns/attempt.h"
#include "core/patterns/pattern_steps.h"
#include "core/patterns/preemption.h"
#include "core/support/map.h"
#include "core/trace/trace.h"
#include "core/watching/greedy_watch.h"

/// Only verifying the whole function finds each mistake of a step. That is quadratic, so after this
/// many ops in a pass the ops that a step touched must do.
enum { OPS_TO_VERIFY = 1000000 };

static int64_t opsLeftToVerify;

static bool applyInPass(MlirOperation op, MlirRewriterBase rewriter, void *patterns) {
  MlirOperation root = mlirOperationGetParentOperation(op);
  while (!isIsolated(root) && mlirOperationGetParentOperation(root).ptr)
    root = mlirOperationGetParentOperation(root);
  if (rewritingIsStopped())
    return false;

  bool wasPaused = traceSetPaused(!greedyWatchTakesOwnStep());
  Attempt own;
  attemptBegin(&own, root, patterns);
  own.rewrite.worklist = rewriter;
  beginMatching(op);
  MlirPatternApplicator applicator = mlirPatternApplicatorCreate(theContext, own.patterns->frozen);
  bool isApplied = mlirPatternApplicatorMatchAndRewrite(applicator, op);
  mlirPatternApplicatorDestroy(applicator);
  if (!isApplied && !rewritingIsStopped())
    greedyWatchExplainOwn(op);
  if (isApplied && opsLeftToVerify > 0)
    opsLeftToVerify -= (int64_t)countOperations(root);
  isApplied = isApplied && stepSettleAlone(opsLeftToVerify > 0);
  preemptionReport();
  attemptEnd();
  traceSetPaused(wasPaused);
  return isApplied;
}

void addCanonicalizations(MlirStringRef dialect, MlirRewritePatternSet patterns) {
  HookCall call = {.hook = &dialectNamed(dialect)->canonicalize};
  PatternSet *own = NULL;
  if (call.hook->callback && callHook(&call, NULL, 0) == HostSaidYes)
    own = (PatternSet *)(uintptr_t)numberFrom(&call, 0);
  releaseHookCall(&call);
  if (!own)
    return;

  opsLeftToVerify = OPS_TO_VERIFY;
  // One for each root, at the highest benefit of those that it stands for.
  Map benefits = {0};
  FOR_EACH (pattern, own->patterns) {
    uint64_t root = pairKey(1, (*pattern)->rootName.ptr);
    if (mapGet(&benefits, root) <= (uint32_t)(*pattern)->benefit)
      mapSet(&benefits, root, (*pattern)->benefit + 1);
  }
  FOR_EACH (pattern, own->patterns) {
    MlirIdentifier root = (*pattern)->rootName;
    uint32_t benefit = mapRemove(&benefits, pairKey(1, root.ptr));
    if (benefit > 0)
      mlirRewritePatternSetAddRewriting(patterns,
                                        root.ptr ? mlirIdentifierStr(root) : stringRef(""),
                                        benefit - 1, applyInPass, own);
  }
  mapClear(&benefits);
}
