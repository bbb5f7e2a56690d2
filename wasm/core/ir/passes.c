// Running upstream's passes, under a budget and without leaving invalid IR behind.

#include "capi/Pass.h"
#include "capi/Registration.h"
#include "core/context.h"
#include "core/diagnostics.h"
#include "core/exports.h"
#include "core/ir/modules.h"
#include "core/rewrite/budget.h"
#include "core/rewrite/session.h"
#include "core/trace/trace.h"

/// The inliner runs pipelines of its own, which are part of its step.
static int openPasses;
static MlirStringRef failedPass;

static void beforePass(MlirStringRef name, MlirOperation op) {
  if (name.length == 0)
    return;
  if (!budgetIsSpent())
    budgetStart(op, DEFAULT_BUDGET);
  if (openPasses++ == 0)
    traceBeginStep(op);
}

static void afterPass(MlirStringRef name, MlirOperation op, bool succeeded) {
  if (name.length == 0 || --openPasses > 0)
    return;
  if (succeeded) {
    traceNoteUnknownChanges(op);
    traceEndStep("pass", name, NO_BENEFIT);
  } else {
    failedPass = name;
  }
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
    reportNote(NO_LOCATION, "the passes are %s", mlirBundledPassNames);
}

static MlirPassManager parsePipeline(MlirStringRef anchor, MlirStringRef elements, Text *problem) {
  static bool registered;
  if (!registered)
    mlirRegisterBundledPasses();
  registered = true;

  MlirPassManager manager = mlirPassManagerCreateOnOperation(theContext, anchor);
  if (mlirLogicalResultIsFailure(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(manager), elements, textAppend, problem)))
    reportPipelineError(problem);
  return manager;
}

MlirStringRef labPipelinePrint(MlirStringRef anchor, MlirStringRef elements) {
  Text *text = resultText();
  MlirPassManager manager = parsePipeline(anchor, elements, text);
  if (!errorIsPending())
    mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), textAppend, text);
  mlirPassManagerDestroy(manager);
  return textRef(text);
}

static void restoreIfInvalid(MlirOperation op, MlirOperation before, size_t traceBefore) {
  if (verifiesQuietly(op, NULL))
    return;
  FOR_REGIONS (region, op)
    mlirRegionTakeBody(region, mlirOperationGetRegion(before, regionIndex));
  traceTruncate(traceBefore);
}

bool labPipelineRun(MlirStringRef anchor, MlirStringRef elements, MlirOperation op) {
  if (!refuseDuringRewrite("run passes") || !ensureValid(op))
    return false;
  if (!isIsolated(op))
    return reportError(placeOf(op),
                       "passes run on an op that is isolated from above, such as a "
                       "module or a function; %O is not",
                       op);

  MlirPassManager manager = parsePipeline(anchor, elements, resultText());
  mlirPassManagerAddCallbacks(manager, (MlirPassCallbacks){beforePass, afterPass});
  MlirOperation before = mlirOperationClone(op);
  size_t traceBefore = traceLength();
  failedPass = stringRef("");
  budgetStart(op, DEFAULT_BUDGET);

  rememberValid(NO_OPERATION);
  if (mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, op))) {
    rememberValid(op);
  } else {
    if (!errorIsPending())
      reportError(placeOf(op), "the pipeline failed, and MLIR does not say why");
    if (failedPass.length > 0)
      reportNote(NO_LOCATION, "in pass '%S'", failedPass);
    restoreIfInvalid(op, before, traceBefore);
  }
  mlirOperationDestroy(before);
  mlirPassManagerDestroy(manager);

  if (budgetIsSpent())
    budgetReportLoop(0);
  return !budgetIsSpent();
}
