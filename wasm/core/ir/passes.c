// Running upstream's passes and JavaScript's, under a budget and without leaving invalid IR behind.

#include "capi/Pass.h"
#include "capi/Registration.h"
#include "capi/Snapshot.h"
#include "core/context.h"
#include "core/diagnostics.h"
#include "core/exports.h"
#include "core/ir/modules.h"
#include "core/rewrite/budget.h"
#include "core/rewrite/callbacks.h"
#include "core/rewrite/session.h"
#include "core/trace/trace.h"
#include "mlir-c/BuiltinAttributes.h"

typedef struct Run {
  IdentifierList hostPasses;
  CallbackId runner;
  CallbackId watcher;
  /// The inliner runs pipelines of its own, which are part of its step.
  int openPasses;
  MlirIdentifier failedPass;
  /// Whether the error that is pending names its pass already.
  bool isBlamed;
  bool hostPassRan;
  bool wasStopped;
} Run;

/// A JavaScript pass may run a pipeline of its own, so this is the innermost.
static Run *run;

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
  reportError(placeOf(op), "the callback of IR printing %S", lastFailure());
  run->watcher = 0;
}

static void beforePass(MlirStringRef name, MlirOperation op) {
  if (name.length == 0)
    return;
  if (!budgetIsSpent())
    budgetStart(op, DEFAULT_BUDGET);
  if (run->openPasses++ == 0)
    traceBeginStep(op);
  if (!errorIsPending())
    tellWatcher("before", name, op);
}

static void afterPass(MlirStringRef name, MlirOperation op, bool succeeded) {
  if (name.length == 0)
    return;
  // A pass goes on after an interface model has failed, and so do the passes after it.
  if (!run->failedPass.ptr)
    tellWatcher(succeeded && !errorIsPending() ? "after" : "failed", name, op);
  if (--run->openPasses > 0)
    return;
  if (!run->failedPass.ptr && (!succeeded || errorIsPending()))
    run->failedPass = identifier(name);
  if (succeeded) {
    traceNoteUnknownChanges(op);
    traceEndStep("pass", name, NO_BENEFIT);
  }
}

static bool checkLeftValid(MlirStringRef name, MlirOperation op) {
  Finding finding;
  bool valid = verifiesQuietly(op, &finding);
  if (!valid)
    reportError(finding.found ? finding.location : placeOf(op), "pass '%S' leaves invalid IR: %S",
                name, textRef(&finding.message));
  free(finding.message.data);
  return valid;
}

static bool callHostPass(MlirStringRef name, MlirOperation op) {
  // The drivers that the pass starts have budgets of their own, and report their own loops.
  if (budgetIsSpent()) {
    budgetReportLoop(0);
    run->wasStopped = true;
    budgetStart(op, DEFAULT_BUDGET);
  }
  run->hostPassRan = true;
  MlirPDLValue arguments[] = {{.kind = MlirPDLValueOperation, .op = op}, stringArgument(name)};
  bool wasPaused = traceSetPaused(true);
  HostAnswer answer = callFromUpstream((Access){.passRoot = op}, run->runner, arguments, 2);
  traceSetPaused(wasPaused);
  run->wasStopped |= budgetIsSpent();
  budgetStart(op, DEFAULT_BUDGET);

  bool succeeded = answer == HostFailed
                       ? reportError(placeOf(op), "pass '%S' %S", name, lastFailure())
                       : checkLeftValid(name, op);
  run->isBlamed = !succeeded;
  return succeeded;
}

static void runHostPass(MlirOperation op, MlirExternalPass pass, void *name) {
  if (errorIsPending() || !callHostPass(mlirIdentifierStr((MlirIdentifier){name}), op))
    mlirExternalPassSignalFailure(pass);
}

static void keepName(void *name) { (void)name; }
static void *shareName(void *name) { return name; }

static MlirPass createHostPass(MlirStringRef name) {
  MlirExternalPassCallbacks callbacks = {
      .construct = keepName, .destruct = keepName, .clone = shareName, .run = runHostPass};
  MlirStringRef none = stringRef("");
  FOR_EACH (known, run->hostPasses)
    if (known->ptr == identifier(name).ptr)
      return mlirCreateExternalPass(mlirTypeIDCreate(known->ptr), name, name, none, none, 0, NULL,
                                    callbacks, (void *)known->ptr);
  return (MlirPass){NULL};
}

static void notePassNames(void) {
  Text names = {0};
  FOR_EACH (name, run->hostPasses)
    textFormat(&names, ", %S", mlirIdentifierStr(*name));
  reportNote(NO_LOCATION, "the passes are %s%S", mlirGetBundledPassNames(), textRef(&names));
  free(names.data);
}

/// Upstream's text is "<its own name for the pipeline>:1:<column>: error: <message>", then a caret.
static void reportPipelineError(Text *problem) {
  static const char marker[] = ": error: ";
  PUSH(*problem, '\0');
  char *message = problem->data;
  unsigned column = 1;
  char *found = strstr(message, marker);
  if (found) {
    *found = '\0';
    column = (unsigned)strtoul(strrchr(message, ':') + 1, NULL, 10);
    message = found + strlen(marker);
  }
  MlirStringRef firstLine = mlirStringRefCreate(message, strcspn(message, "\n"));
  reportError(mlirLocationFileLineColGet(theContext, stringRef("<pipeline>"), 1, column), "%S",
              firstLine);
  if (stringContains(firstLine, "registered pass"))
    notePassNames();
}

static void registerBundledPasses(void) {
  static bool registered;
  if (!registered)
    mlirRegisterBundledPasses();
  registered = true;
}

bool labPassIsBundled(MlirStringRef name) {
  registerBundledPasses();
  return mlirPassIsRegistered(name);
}

static MlirPassManager parsePipeline(MlirStringRef anchor, MlirStringRef elements, Text *problem) {
  registerBundledPasses();
  FOR_EACH (name, run->hostPasses)
    mlirRegisterPassFactory(mlirIdentifierStr(*name), createHostPass);

  MlirPassManager manager = mlirPassManagerCreateOnOperation(theContext, anchor);
  if (mlirLogicalResultIsFailure(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(manager), elements, textAppend, problem)))
    reportPipelineError(problem);
  return manager;
}

MlirStringRef labPipelinePrint(MlirStringRef anchor, MlirStringRef elements,
                               IdentifierList hostPasses) {
  Run *outer = run;
  run = &(Run){.hostPasses = hostPasses};
  Text *text = resultText();
  MlirPassManager manager = parsePipeline(anchor, elements, text);
  if (!errorIsPending())
    mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), textAppend, text);
  mlirPassManagerDestroy(manager);
  run = outer;
  return textRef(text);
}

static void restore(MlirOperation op, MlirOperation before) {
  MlirOperationSnapshot attributes = mlirOperationSnapshotCreate();
  mlirOperationSnapshotCapture(attributes, before);
  FOR_REGIONS (region, op)
    mlirRegionTakeBody(region, mlirOperationGetRegion(before, regionIndex));
  mlirOperationSnapshotSwap(attributes, op);
  mlirOperationSnapshotDestroy(attributes);
}

static void settleFailure(MlirOperation op, MlirOperation before, size_t traceBefore) {
  MlirStringRef name = run->failedPass.ptr ? mlirIdentifierStr(run->failedPass) : stringRef("");
  if (!errorIsPending())
    reportError(placeOf(op), "the pipeline failed, and MLIR does not say why");
  if (name.length > 0 && !run->isBlamed)
    reportNote(NO_LOCATION, "in pass '%S'", name);

  if (verifiesQuietly(op, NULL)) {
    traceNoteUnknownChanges(op);
    traceEndStepIfChanged("pass", name);
  } else {
    restore(op, before);
    traceTruncate(traceBefore);
  }
}

static void runPipeline(MlirPassManager manager, MlirOperation op) {
  mlirPassManagerAddCallbacks(manager, (MlirPassCallbacks){beforePass, afterPass});
  MlirOperation before = mlirOperationClone(op);
  size_t traceBefore = traceLength();
  budgetStart(op, DEFAULT_BUDGET);

  forgetValidity();
  bool succeeded = mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, op));
  // After nested passes upstream verifies no deeper than `op`, but a JavaScript pass may have
  // changed a function's signature under its callers.
  if (succeeded && !errorIsPending() && (!run->hostPassRan || ensureValid(op)))
    rememberValid(op);
  else
    settleFailure(op, before, traceBefore);
  mlirOperationDestroy(before);

  if (budgetIsSpent())
    budgetReportLoop(0);
  run->wasStopped |= budgetIsSpent();
}

bool labPipelineRun(MlirStringRef anchor, MlirStringRef elements, IdentifierList hostPasses,
                    CallbackId runner, CallbackId watcher, MlirOperation op) {
  if (!refuseDuringRewrite("run passes") || !checkAccessInside(op, "run passes") ||
      !ensureValid(op))
    return false;
  if (!isIsolated(op))
    return reportError(placeOf(op),
                       "passes run on an op that is isolated from above, such as a "
                       "module or a function; %O is not",
                       op);

  Run *outer = run;
  Run own = {.hostPasses = hostPasses, .runner = runner, .watcher = watcher};
  run = &own;
  MlirPassManager manager = parsePipeline(anchor, elements, resultText());
  if (!errorIsPending())
    runPipeline(manager, op);
  mlirPassManagerDestroy(manager);
  run = outer;
  return !own.wasStopped;
}
