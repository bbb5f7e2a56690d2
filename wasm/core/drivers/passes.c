#include "core/drivers/passes.h"

#include "capi/Backup.h"
#include "capi/Pass.h"
#include "capi/Snapshot.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/changes/budget.h"
#include "core/changes/host_calls.h"
#include "core/drivers/lowering_advice.h"
#include "core/drivers/pass_names.h"
#include "core/drivers/pipeline_text.h"
#include "core/drivers/tool_passes.h"
#include "core/guards/unreadable.h"
#include "core/ir/activity.h"
#include "core/ir/context.h"
#include "core/ir/includes.h"
#include "core/ir/navigation.h"
#include "core/ir/validity.h"
#include "core/trace/trace.h"
#include "core/verification/verification.h"
#include "core/watching/pass_steps.h"
#include "mlir-c/BuiltinAttributes.h"

typedef struct Run {
  struct Run *outer;
  MlirOperation root;
  MlirStringRef elements;
  /// `root` before the pipeline.
  MlirBackup start;
  /// The op of the latest pass, and that op before the pass, unless `start` has it.
  MlirOperation changing;
  MlirBackup unchanged;
  int passesBegun;
  int32_t maxRewrites;
  CallbackId runner;
  CallbackId watcher;
  /// The inliner runs pipelines of its own, which are part of its step.
  int openPasses;
  MlirIdentifier failedPass;
  /// What can be said of that failure.
  Text advice;
  /// Whether the IR is again as that pass found it.
  bool isTakenBack;
  /// Whether the error that is pending names its pass already.
  bool isBlamed;
  bool hostPassRan;
  bool wasStopped;
} Run;

/// A JavaScript pass may run a pipeline of its own, so this is the innermost.
static Run *run;
static MlirIdentifier lastTakenBack;

static MlirPDLValue stringArgument(MlirStringRef string) {
  return (MlirPDLValue){.kind = MlirPDLValueAttribute,
                        .attribute = mlirStringAttrGet(theContext, string)};
}

static void tellWatcher(const char *moment, MlirStringRef name, MlirOperation op) {
  if (!run->watcher)
    return;
  MlirPDLValue arguments[] = {stringArgument(stringRef(moment)),
                              {.kind = MlirPDLValueOperation, .op = op},
                              stringArgument(name)};
  Access access = {.reader = "a callback of IR printing"};
  if (callFromUpstream(access, run->watcher, arguments, 3) != HostFailed)
    return;
  reportError(CODE("ir-printing-failed"), placeOf(op), "the callback of IR printing %S",
              lastFailure());
  run->watcher = 0;
}

static bool beganAtStart(const Run *of) {
  return of->passesBegun == 1 && of->changing.ptr == of->root.ptr;
}

/// A trap cannot be foreseen, and leaves the op half changed.
static void backUp(MlirOperation op) {
  ++run->passesBegun;
  run->changing = op;
  if (!beganAtStart(run))
    mlirBackupCapture(run->unchanged, op);
}

static MlirOperation cloneUnchanged(const Run *of) {
  return mlirBackupMakeClone(beganAtStart(of) ? of->start : of->unchanged);
}

MlirOperation passesSalvage(void) {
  const Run *outermost = run;
  while (outermost && outermost->outer)
    outermost = outermost->outer;
  if (!outermost || outermost->openPasses == 0)
    return NO_OPERATION;
  MlirOperation unchanged = cloneUnchanged(outermost);
  MlirBlock block = mlirOperationGetBlock(outermost->changing);
  if (block.ptr) {
    mlirBlockInsertOwnedOperationBefore(block, outermost->changing, unchanged);
    mlirOperationRemoveFromParent(outermost->changing);
  }
  return topOf(unchanged);
}

static void beforePass(MlirStringRef name, MlirOperation op) {
  if (name.length == 0)
    return;
  if (!budgetIsSpent()) {
    budgetStart(op, run->maxRewrites);
    if (passIsOfFullEngine(name))
      budgetAllowExpansion();
  }
  if (run->openPasses == 0)
    backUp(op);
  ++run->openPasses;
  watchPassBegins(name, op);
  if (!errorIsPending())
    tellWatcher("before", name, op);
  activityBeginPass(name, op);
}

/// What a JavaScript pass has done before it failed stays, if that is valid.
static void takeBackFailedPass(MlirStringRef name, MlirOperation op) {
  bool isValid = verifiesQuietly(op, NULL);
  bool isBundled = labPassIsBundled(name);
  MlirOperation unchanged = cloneUnchanged(run);
  if (isBundled)
    adviseOnFailedPass(&run->advice, name, run->elements, unchanged, isValid);
  bool isUnchanged = isValid && mlirOperationIsEquivalent(op, unchanged);
  run->isTakenBack = isUnchanged || isBundled || !isValid;
  if (run->isTakenBack && !isUnchanged)
    mlirOperationTakeContents(op, unchanged);
  mlirOperationDestroy(unchanged);
}

static void afterPass(MlirStringRef name, MlirOperation op, bool succeeded) {
  if (name.length == 0)
    return;
  activityEnd();
  // A pass goes on after an interface model has failed, and so do the passes after it.
  if (!run->failedPass.ptr)
    tellWatcher(succeeded && !errorIsPending() ? "after" : "failed", name, op);
  if (run->openPasses > 1) {
    --run->openPasses;
    watchPassEnded(succeeded);
    return;
  }
  if (!succeeded && !run->failedPass.ptr)
    takeBackFailedPass(name, op);
  run->openPasses = 0;
  if (!run->failedPass.ptr && (!succeeded || errorIsPending()))
    run->failedPass = identifier(name);
  watchPassEnded(succeeded);
}

static bool checkLeftValid(MlirStringRef name, MlirOperation op) {
  Finding finding;
  bool valid = verifiesQuietly(op, &finding);
  if (!valid)
    reportError(CODE_WITH("pass-leaves-invalid-ir", {"pass", name}),
                finding.found ? finding.location : placeOf(op), "pass '%S' leaves invalid IR: %S",
                name, textRef(&finding.message));
  free(finding.message.data);
  return valid;
}

static bool runHostPass(MlirOperation op, MlirStringRef name, MlirAttribute options) {
  if (errorIsPending())
    return false;
  // The drivers that the pass starts have budgets of their own, and report their own loops.
  if (budgetIsSpent()) {
    budgetReportLoop(0);
    run->wasStopped = true;
    budgetStart(op, run->maxRewrites);
  }
  run->hostPassRan = true;
  MlirPDLValue arguments[] = {{.kind = MlirPDLValueOperation, .op = op},
                              stringArgument(name),
                              {.kind = MlirPDLValueAttribute, .attribute = options}};
  bool wasPaused = traceSetPaused(true);
  mlirContextAllowLoadingInPass(theContext, true);
  HostAnswer answer = callFromUpstream((Access){.passRoot = op}, run->runner, arguments, 3);
  mlirContextAllowLoadingInPass(theContext, false);
  traceSetPaused(wasPaused);
  run->wasStopped |= budgetIsSpent();
  budgetStart(op, run->maxRewrites);

  bool succeeded = answer == HostFailed
                       ? reportError(CODE_WITH("pass-failed", {"pass", name}), placeOf(op),
                                     "pass '%S' %S", name, lastFailure())
                       : checkLeftValid(name, op);
  run->isBlamed = !succeeded;
  return succeeded;
}

static void settleFailure(MlirOperation op, size_t traceBefore) {
  MlirStringRef name = run->failedPass.ptr ? mlirIdentifierStr(run->failedPass) : stringRef("");
  diagnosticsStopTolerating();
  if (!errorIsPending())
    reportError(CODE("mlir-pass"), placeOf(op), "the pipeline failed, and MLIR does not say why");
  if (name.length > 0 && !run->isBlamed)
    reportNote(NO_LOCATION, "in pass '%S'", name);
  if (run->advice.count > 0)
    reportNote(NO_LOCATION, "%S", textRef(&run->advice));

  bool isAtStart = run->isTakenBack && beganAtStart(run);
  if (isAtStart || (verifiesQuietly(op, NULL) && !findUnreadable(op).ptr)) {
    traceNoteUnknownChanges(op);
    traceEndStepIfChanged("pass", identifier(name));
  } else {
    run->isTakenBack = false;
    MlirOperation start = mlirBackupMakeClone(run->start);
    mlirOperationTakeContents(op, start);
    mlirOperationDestroy(start);
    traceTruncate(traceBefore);
  }
}

static bool checkReadable(MlirOperation root) {
  MlirOperation op = findUnreadable(root);
  return !op.ptr ||
         reportError(CODE("unreadable-ir"), placeOf(op),
                     "after the passes this %O would hold %s, which MLIR 19 cannot parse", op,
                     unreadablePartOf(op));
}

static void runPipeline(MlirPassManager manager, MlirOperation op) {
  mlirPassManagerAddCallbacks(manager, (MlirPassCallbacks){beforePass, afterPass});
  run->start = mlirBackupCreate();
  run->unchanged = mlirBackupCreate();
  mlirBackupCapture(run->start, op);
  size_t traceBefore = traceLength();
  budgetStart(op, run->maxRewrites);

  forgetValidity();
  beginIncludes(true);
  bool isTool = !run->outer && toolTakesPasses(manager);
  DiagnosticCode outer = codeUpstreamAs(CODE("mlir-pass"));
  Routing outerRouting = routeUpstream(isTool ? RoutingPassOnAndTolerate : RoutingCollect);
  bool succeeded =
      !errorIsPending() && mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, op));
  routeUpstream(outerRouting);
  codeUpstreamAs(outer);
  // After nested passes upstream verifies no deeper than `op`, but a JavaScript pass may have
  // changed a function's signature under its callers.
  if (!succeeded || errorIsPending() || (run->hostPassRan && !ensureValid(op)) ||
      (!isTool && !checkReadable(op)))
    settleFailure(op, traceBefore);
  else if (!isTool || toolVerifiesEachPass())
    rememberValid(op);
  mlirBackupDestroy(run->start);
  mlirBackupDestroy(run->unchanged);

  if (budgetIsSpent())
    budgetReportLoop(0);
  run->wasStopped |= budgetIsSpent();
}

bool labPipelineRun(MlirStringRef anchor, MlirStringRef elements, IdentifierList hostPasses,
                    AttributeList hostDefaults, CallbackId runner, CallbackId watcher,
                    int32_t maxRewrites, MlirOperation op) {
  lastTakenBack.ptr = NULL;
  if (!checkNoRewriteRuns("run passes") || !checkAccessInside(op, "run passes") || !ensureValid(op))
    return false;
  if (!isIsolated(op))
    return reportError(CODE("not-isolated"), placeOf(op),
                       "passes run on an op that is isolated from above, such as a "
                       "module or a function; %O is not",
                       op);

  Pipeline pipeline = {anchor, elements, hostPasses, hostDefaults, runHostPass};
  const Pipeline *outer = pipelineSwitch(&pipeline);
  Run own = {.outer = run,
             .root = op,
             .elements = elements,
             .maxRewrites = maxRewrites,
             .runner = runner,
             .watcher = watcher};
  run = &own;
  MlirPassManager manager = pipelineParse();
  if (!errorIsPending() && pipelineCheckAnchors(&pipeline, op))
    runPipeline(manager, op);
  mlirPassManagerDestroy(manager);
  pipelineSwitch(outer);
  run = own.outer;
  lastTakenBack = own.isTakenBack ? own.failedPass : (MlirIdentifier){NULL};
  free(own.advice.data);
  return !own.wasStopped;
}

MlirStringRef labPipelineGetFailedPass(void) {
  return lastTakenBack.ptr ? mlirIdentifierStr(lastTakenBack) : stringRef("");
}
