#include "core/programs/lowering.h"

#include "capi/Running.h"
#include "core/boundary/diagnostics.h"
#include "core/changes/budget.h"
#include "core/drivers/lowerings.h"
#include "core/drivers/pipeline_text.h"
#include "core/ir/activity.h"
#include "core/ir/navigation.h"
#include "core/programs/bounds.h"
#include "core/support/map.h"
#include "core/syntax/tokens.h"

/// A later pass may make work for an earlier one, but some ops stay whatever is run.
enum { MOST_RUNS_OF_PASS = 3 };

#define BUFFERIZE "one-shot-bufferize{allow-unknown-ops allow-return-allocs-from-loops "

static void allowRewrites(MlirOperation module) {
  budgetStart(module, DEFAULT_BUDGET);
  budgetAllowExpansion();
}

static bool runPasses(MlirOperation module, MlirStringRef name, const char *passes) {
  // It names no pass of JavaScript's, which could hide one of upstream's.
  Pipeline pipeline = {.anchor = stringRef("builtin.module"), .elements = stringRef(passes)};
  const Pipeline *outer = pipelineSwitch(&pipeline);
  MlirPassManager manager = pipelineParse();
  allowRewrites(module);
  activityBeginPass(name, module);
  bool succeeded = mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, module));
  activityEnd();
  mlirPassManagerDestroy(manager);
  pipelineSwitch(outer);
  return succeeded && !errorIsPending();
}

/// The analysis refuses recursion, several returns and half-bufferized IR. Copying takes them all.
static bool bufferize(MlirOperation *module) {
  MlirStringRef name = stringRef("one-shot-bufferize");
  MlirOperation attempt = mlirOperationClone(*module);
  Finding finding;
  beginFinding(&finding);
  bool isDone = runPasses(attempt, name, BUFFERIZE "bufferize-function-boundaries}");
  discardFinding(&finding);
  mlirOperationDestroy(isDone ? *module : attempt);
  if (isDone)
    *module = attempt;
  return isDone ||
         (!errorIsPending() &&
          runPasses(*module, name,
                    BUFFERIZE "copy-before-write unknown-type-conversion=identity-layout-map},"
                              "func-bufferize,func.func(finalizing-bufferize)"));
}

static bool machineNeeds(const Lowering *lowering) {
  return !listHas(stringRef("arith-expand convert-math-to-libm convert-cf-to-llvm"), ' ',
                  stringRef(lowering->pass));
}

static const Lowering *nextLowering(MlirOperation module, const Map *runs, Stage reached) {
  const Lowering *next = NULL;
  Operations ops = collectOperations(module, MlirWalkPreOrder);
  FOR_EACH (op, ops) {
    const Lowering *one = stringStartsWith(nameOf(*op), "llvm.") ? NULL : loweringOf(*op);
    if (!one || (next && (one->stage != next->stage ? one->stage > next->stage : one >= next)))
      continue;
    bool isPast = one->stage <= StageBufferize && reached >= StageBufferize;
    if (!isPast && machineNeeds(one) && mapGet(runs, pointerKey(one)) < MOST_RUNS_OF_PASS)
      next = one;
  }
  free(ops.data);
  return next;
}

bool lowerForMachine(MlirOperation *module) {
  if (!mlirOperationVerify(*module))
    return false;
  keepAssertions(*module);
  allowRewrites(*module);
  activityBegin("the decomposition of ops in", *module);
  mlirModuleDecomposeOps(*module);
  activityEnd();

  Map runs = {0};
  Stage reached = NoStage;
  bool succeeded = true;
  for (const Lowering *next; succeeded && (next = nextLowering(*module, &runs, reached));) {
    // The assertions bring ops of their own, so the next pass is chosen anew after them.
    if (next->stage > StageBufferize && reached < StageToLoops) {
      assertShapes(*module);
      reached = StageToLoops;
    } else if (next->stage >= StageToBranches && reached < StageToBranches) {
      assertBounds(*module);
      reached = StageToBranches;
    } else {
      mapSet(&runs, pointerKey(next), mapGet(&runs, pointerKey(next)) + 1);
      succeeded = next->stage == StageBufferize ? bufferize(module)
                                                : runPasses(*module, passNameOf(next), next->pass);
      reached = next->stage == StageBufferize ? StageBufferize : reached;
    }
  }
  mapClear(&runs);
  return succeeded;
}
