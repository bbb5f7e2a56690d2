#include "core/watching/greedy_watch.h"

#include "core/changes/steps.h"
#include "core/ir/context.h"
#include "core/patterns/attempt.h"
#include "core/patterns/explain.h"
#include "core/trace/trace.h"
#include "core/watching/declines.h"
#include "core/watching/pass_steps.h"
#include "core/watching/pattern_names.h"

/// The phase that is running. Its op may be gone when it ends.
static struct Phase {
  MlirGreedyPhase kind;
  MlirOperation op;
  MlirIdentifier opName;
  MlirNativePattern pattern;
  /// Where the op stood, and the counts of steps and of freed objects, when the phase began.
  MlirBlock block;
  MlirOperation previous;
  size_t steps;
  size_t freed;
} running;

static bool isWatching;

bool mlirHookGreedyWatchBegins(MlirOperation scope) {
  // Our own drivers tell the trace themselves.
  bool begins = !rewrite && watchDriverBegins(scope);
  isWatching |= begins;
  return begins;
}

void mlirHookGreedyWatchEnded(void) {
  isWatching = false;
  watchDriverEnded();
}

bool mlirHookWatchWantsReasons(void) { return watchExplainedPass().ptr && !rewrite; }

static bool explains(void) {
  return isWatching && running.kind == MlirGreedyPhasePatterns && watchExplainedPass().ptr;
}

void mlirHookWatchedPhaseBegins(MlirGreedyPhase phase, MlirOperation op) {
  running = (struct Phase){.kind = phase,
                           .op = op,
                           .opName = mlirOperationGetName(op),
                           .steps = traceCountSteps(),
                           .freed = traceCountFreed()};
  if (phase == MlirGreedyPhaseConstant) {
    running.block = mlirOperationGetBlock(op);
    running.previous = mlirOperationGetPreviousInBlock(op);
  }
  innerStepBegin(op);
  if (explains())
    declinesBegin(watchExplainedPass(), op);
}

void mlirHookWatchedPatternBegins(MlirNativePattern pattern) {
  running.pattern = pattern;
  if (explains())
    declinesAdd(nameOfNativePattern(pattern), mlirNativePatternGetBenefit(pattern));
}

void mlirHookWatchedMatchFailed(MlirStringRef reason) {
  if (explains())
    declinesAddReason(reason);
}

void mlirHookWatchedReplaces(MlirOperation op, const MlirValue *values, size_t count) {
  innerStepNoteReplaced(op, (ValueList){values, count});
}

static void endPatterns(void) {
  if (explains())
    declinesCancel();
  if (traceCountSteps() > running.steps)
    innerStepWasOwn();
  else if (watchMakesSteps())
    innerStepEndPattern(nameOfNativePattern(running.pattern),
                        mlirNativePatternGetBenefit(running.pattern));
}

/// Upstream counts neither moving a constant nor removing a block argument as a change.
void mlirHookWatchedPhaseEnded(bool changed) {
  switch (running.kind) {
  case MlirGreedyPhaseConstant:
    if (changed || mlirOperationGetBlock(running.op).ptr != running.block.ptr ||
        mlirOperationGetPreviousInBlock(running.op).ptr != running.previous.ptr)
      innerStepEnd("constant", running.opName);
    return;
  case MlirGreedyPhaseDeadOp:
  case MlirGreedyPhaseFold:
    if (changed)
      innerStepEnd(running.kind == MlirGreedyPhaseFold ? "fold" : "dce", running.opName);
    return;
  case MlirGreedyPhasePatterns:
    if (changed)
      endPatterns();
    return;
  case MlirGreedyPhaseRegions:
    if (changed || traceCountFreed() != running.freed)
      innerStepEndIfChanged("region", identifier(stringRef("simplify")));
    return;
  }
}

bool greedyWatchTakesOwnStep(void) { return isWatching && watchMakesSteps(); }

void greedyWatchExplainOwn(MlirOperation op) {
  if (!explains() || op.ptr != running.op.ptr)
    return;
  MlirIdentifier root = mlirNativePatternGetRoot(running.pattern);
  declinesDropLast();
  bool wasPaused = traceSetPaused(true);
  Text reason = {0};
  FOR_EACH (pattern, attempt->patterns->patterns) {
    if ((*pattern)->rootName.ptr != root.ptr)
      continue;
    reason.count = 0;
    explainDecline(&reason, *pattern, op);
    declinesAdd((*pattern)->name, (*pattern)->benefit);
    declinesAddReason(textRef(&reason));
  }
  free(reason.data);
  traceSetPaused(wasPaused);
}
