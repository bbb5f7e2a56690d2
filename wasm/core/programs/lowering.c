#include "core/programs/lowering.h"

#include "capi/DataLayout.h"
#include "capi/Running.h"
#include "core/boundary/diagnostics.h"
#include "core/changes/budget.h"
#include "core/drivers/lowerings.h"
#include "core/drivers/pipeline_text.h"
#include "core/ir/activity.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/programs/bounds.h"
#include "core/support/map.h"
#include "core/syntax/tokens.h"
#include "mlir-c/BuiltinTypes.h"

/// A later pass may make work for an earlier one, but some ops stay whatever is run.
enum { MOST_RUNS_OF_PASS = 3 };

#define BUFFERIZE "one-shot-bufferize{allow-unknown-ops allow-return-allocs-from-loops "
#define ACROSS_FUNCTIONS BUFFERIZE "bufferize-function-boundaries"
#define BY_COPYING BUFFERIZE "copy-before-write unknown-type-conversion=identity-layout-map}"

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

/// Two uses of one `tensor.empty` would share a buffer, and one see what the other has written.
static void separateEmptyTensor(MlirOperation empty) {
  MlirOpOperand first = mlirValueGetFirstUse(mlirOperationGetResult(empty, 0));
  for (MlirOpOperand use; first.ptr && (use = mlirOpOperandGetNextUse(first)).ptr;) {
    MlirOperation copy = mlirOperationClone(empty);
    mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(empty), empty, copy);
    mlirOperationSetOperand(mlirOpOperandGetOwner(use), mlirOpOperandGetOperandNumber(use),
                            mlirOperationGetResult(copy, 0));
  }
}

/// Returns whether some call passes a tensor.
static bool prepareTensors(MlirOperation module) {
  bool passesTensors = false;
  Operations ops = collectOperations(module, MlirWalkPreOrder);
  FOR_EACH (op, ops) {
    if (isNamed(*op, "tensor.empty"))
      separateEmptyTensor(*op);
    // Such as `bufferization.buffer_layout`: the arguments are laid out as their types say.
    if (isNamed(*op, "func.func") && bodyOf(*op).ptr)
      FOR_ARGUMENTS (argument, bodyOf(*op))
        if (mlirTypeIsATensor(mlirValueGetType(argument)))
          mlirOperationRemoveAttributeByName(*op, stringRef("arg_attrs"));
    if (isNamed(*op, "func.call"))
      FOR_OPERANDS (operand, *op)
        passesTensors |= mlirTypeIsATensor(mlirValueGetType(operand));
  }
  free(ops.data);
  return passesTensors;
}

static bool bufferize(MlirOperation *module) {
  MlirStringRef name = stringRef("one-shot-bufferize");
  // Plain layouts lower best, but a call would cast a slice to one without a copy.
  const char *byAnalysis = prepareTensors(*module) ? ACROSS_FUNCTIONS "}"
                                                   : ACROSS_FUNCTIONS
                               " function-boundary-type-conversion=identity-layout-map}";
  MlirOperation attempt = mlirOperationClone(*module);
  Finding finding;
  beginFinding(&finding);
  bool isDone = runPasses(attempt, name, byAnalysis);
  discardFinding(&finding);
  mlirOperationDestroy(isDone ? *module : attempt);
  if (isDone)
    *module = attempt;
  // The analysis refuses recursion, several returns and half-bufferized IR. Copying takes them all.
  return isDone ||
         (!errorIsPending() && runPasses(*module, name, BY_COPYING ",func-bufferize," BY_COPYING));
}

/// The other passes read the width of an index from the module.
static bool runLowering(MlirOperation module, const Lowering *lowering) {
  Text pass = {0};
  textFormat(&pass, "%s", lowering->pass);
  MlirDataLayout layout = mlirDataLayoutCreate(module);
  if (layout.ptr &&
      listHas(stringRef("convert-arith-to-llvm convert-index-to-llvm convert-ub-to-llvm"), ' ',
              textRef(&pass)))
    textFormat(&pass, "{index-bitwidth=%D}",
               8 * mlirDataLayoutGetTypeSize(layout, mlirIndexTypeGet(theContext)));
  mlirDataLayoutDestroy(layout);
  PUSH(pass, '\0');
  bool succeeded = runPasses(module, passNameOf(lowering), pass.data);
  free(pass.data);
  return succeeded;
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
  assertBeforeLowering(*module);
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
      succeeded = next->stage == StageBufferize ? bufferize(module) : runLowering(*module, next);
      reached = next->stage == StageBufferize ? StageBufferize : reached;
    }
  }
  mapClear(&runs);
  return succeeded;
}
