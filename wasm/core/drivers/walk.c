// The driver that visits each op once.

#include "capi/Rewrite.h"
#include "core/boundary/exports.h"
#include "core/changes/graveyard.h"
#include "core/drivers/driver.h"
#include "core/ir/context.h"
#include "core/patterns/pattern_steps.h"

bool labWalkAndApply(MlirOperation root, PatternSet *patterns) {
  Attempt own;
  // Each op is visited once, so the walk ends by itself.
  if (!beginDriver(&own, root, patterns, INT32_MAX))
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
