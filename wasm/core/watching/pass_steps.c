#include "core/watching/pass_steps.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/trace/trace.h"
#include "core/watching/declines.h"
#include "core/watching/scan.h"

/// Each step looks at the whole function that it is in, which is quadratic. docs/traces.md says how
/// far this goes.
enum { MOST_WORK = 100000000 };

typedef struct OpenPass {
  MlirOperation op;
  MlirIdentifier name;
  /// False for one that runs on other IR, or inside a pattern.
  bool isWatched;
  bool makesStep;
  bool wasPaused;
  size_t firstStep;
  size_t firstDecline;

  /// Of the driver that it is running: the op around all that this changes, or 0.
  NodeId driverScope;
  bool wasPausedForDriver;
} OpenPass;

static VECTOR(OpenPass) passes;
static bool opensPasses;
static bool explainsPasses;
static int64_t workLimit;
static bool isAbridged;
static bool ownDriverIsWatched;

/// A value by its node, as the pattern may go on to free it.
typedef struct Replacement {
  NodeId source;
  intptr_t resultNumber;
} Replacement;

static struct {
  NodeId scope;
  /// Each op, then how many of `values` are its.
  NodeIds replaced;
  VECTOR(Replacement) values;
} step;

void labTraceWatchPasses(bool opens, bool explains) {
  opensPasses = opens;
  explainsPasses = explains;
  workLimit = scanCountWork() + MOST_WORK;
  isAbridged = false;
}

static OpenPass *innermost(void) { return &passes.data[passes.count - 1]; }

static bool mayWatchInside(MlirOperation op) {
  return passes.count > 0 && innermost()->isWatched && !innermost()->driverScope &&
         isAncestor(innermost()->op, op);
}

bool watchMakesSteps(void) {
  return opensPasses && passes.count > 0 && innermost()->driverScope && scanCountWork() < workLimit;
}

MlirIdentifier watchExplainedPass(void) {
  return explainsPasses && passes.count > 0 ? innermost()->name : (MlirIdentifier){NULL};
}

/// The op may have been freed, or taken out of the IR.
static MlirOperation scopeOrAll(NodeId scope) {
  MlirOperation op = {nodeAt(scope)->object};
  return isAncestor(innermost()->op, op) ? op : innermost()->op;
}

/// What the pass has done by itself must not be laid to the next pattern.
static void endDirectStep(void) {
  traceBeginStepAfterwards(innermost()->op);
  traceEndStepIfChanged("direct", innermost()->name);
}

static bool catchUp(MlirOperation op) {
  if (!opensPasses || scanCountWork() >= workLimit)
    return false;
  traceSetPaused(false);
  scanForChanges(scanScopeOf(op), innermost()->op, true);
  endDirectStep();
  return true;
}

void watchPassBegins(MlirStringRef name, MlirOperation op) {
  if (!traceIsStarted())
    return;
  OpenPass pass = {.op = op,
                   .name = identifier(name),
                   .isWatched = passes.count == 0 || mayWatchInside(op),
                   .wasPaused = !traceIsActive(),
                   .firstDecline = declinesMark()};
  pass.makesStep = passes.count == 0 || (pass.isWatched && catchUp(op));
  pass.firstStep = traceCountSteps();
  if (pass.makesStep) {
    traceBeginStep(op);
    traceSetPass(pass.name);
  }
  if (opensPasses && passes.count == 0)
    scanAccept(op);
  PUSH(passes, pass);
}

static void warnIfAbridged(const OpenPass *pass) {
  if (!opensPasses || isAbridged || scanCountWork() < workLimit)
    return;
  isAbridged = true;
  reportWarning(CODE_WITH("trace-abridged", {"pass", mlirIdentifierStr(pass->name)}),
                placeOf(pass->op),
                "the IR is too large to trace every step inside the passes, so the rest of '%S' is "
                "one step, and so is each later pass; to see more, give it fewer or shorter "
                "functions",
                mlirIdentifierStr(pass->name));
}

void watchPassEnded(bool succeeded) {
  if (!traceIsStarted())
    return;
  OpenPass pass = *innermost();
  if (succeeded)
    declinesForgetFreed(pass.firstDecline);
  // Whoever runs a pass that fails sees to the rest, as it may have to put the IR back.
  bool hasSteps = traceCountSteps() > pass.firstStep;
  bool endsInStep = pass.makesStep && (succeeded || (hasSteps && verifiesQuietly(pass.op, NULL)));
  if (endsInStep) {
    if (opensPasses)
      scanAccept(pass.op);
    traceNoteUnknownChanges(pass.op);
    if (hasSteps && scanCountWork() < workLimit)
      endDirectStep();
  }
  --passes.count;
  if (pass.makesStep)
    traceSetPass(passes.count > 0 ? innermost()->name : (MlirIdentifier){NULL});
  if (endsInStep) {
    traceBeginStepAfterwards(pass.op);
    traceEndPass(pass.name, pass.firstStep);
  }
  traceSetPaused(pass.wasPaused);
  if (passes.count == 0)
    warnIfAbridged(&pass);
}

bool watchDriverBegins(MlirOperation root) {
  if (passes.count == 0 || !(opensPasses || explainsPasses))
    return false;
  root = root.ptr ? root : innermost()->op;
  if (!mayWatchInside(root))
    return false;
  innermost()->wasPausedForDriver = !traceIsActive();
  catchUp(root);
  innermost()->driverScope = nodeOfOperation(scanScopeOf(root));
  return true;
}

void watchDriverEnded(void) {
  OpenPass *pass = innermost();
  // If the pass fails without a step inside it, this one is ended for it.
  if (watchMakesSteps())
    traceBeginStep(pass->op);
  else
    traceBeginStepAfterwards(pass->op);
  pass->driverScope = 0;
  traceSetPaused(pass->wasPausedForDriver);
}

void watchOwnDriverBegins(MlirOperation root) {
  ownDriverIsWatched = opensPasses && watchDriverBegins(root);
}

void watchOwnDriverEnded(void) {
  if (!ownDriverIsWatched)
    return;
  if (traceIsActive())
    scanAccept(scopeOrAll(innermost()->driverScope));
  watchDriverEnded();
}

static void forgetLastStep(MlirOperation root) {
  step.scope = nodeOfOperation(scanScopeOf(root));
  step.replaced.count = step.values.count = 0;
}

void innerStepBegin(MlirOperation root) {
  if (!watchMakesSteps())
    return;
  traceBeginStep(root);
  forgetLastStep(root);
}

void innerStepNoteReplaced(MlirOperation op, ValueList values) {
  if (!watchMakesSteps())
    return;
  PUSH(step.replaced, nodeOfOperation(op));
  PUSH(step.replaced, values.count);
  FOR_EACH (value, values) {
    bool isResult = value->ptr && mlirValueIsAOpResult(*value);
    PUSH(step.values,
         (Replacement){nodeOfSource(*value), isResult ? mlirOpResultGetResultNumber(*value) : -1});
  }
}

static MlirValue valueOf(Replacement replacement) {
  void *object = replacement.source ? nodeAt(replacement.source)->object : NULL;
  return object && replacement.resultNumber >= 0
             ? mlirOperationGetResult((MlirOperation){object}, replacement.resultNumber)
             : (MlirValue){object};
}

/// Values are named only after the scan, which finds out whether their ops can be asked.
static bool gatherChanges(bool retries) {
  if (!watchMakesSteps())
    return false;
  scanForChanges(scopeOrAll(step.scope), innermost()->op, retries);
  VECTOR(MlirValue) values = {0};
  const Replacement *next = step.values.data;
  for (size_t i = 0; i < step.replaced.count; i += 2) {
    values.count = 0;
    while (values.count < step.replaced.data[i + 1])
      PUSH(values, valueOf(*next++));
    traceNoteNodeReplaced(step.replaced.data[i], (ValueList){values.data, values.count});
  }
  free(values.data);
  return true;
}

void innerStepEnd(const char *kind, MlirIdentifier name) {
  if (gatherChanges(false))
    traceEndStep(kind, name, NO_BENEFIT);
}

void innerStepEndIfChanged(const char *kind, MlirIdentifier name) {
  if (gatherChanges(true))
    traceEndStepIfChanged(kind, name);
}

void innerStepEndPattern(MlirIdentifier name, int benefit) {
  if (!gatherChanges(false))
    return;
  // It has no place in a file, and neither bindings nor calls nor patterns that lost.
  Tape *match = traceMatchOfStep();
  tapePatternPlace(match, NO_LOCATION);
  for (int list = 0; list < 3; ++list)
    tapeBeginList(match);
  traceEndStep("pattern", name, benefit);
}

void innerStepsRolledBack(MlirOperation root, MlirIdentifier name, size_t firstStep) {
  if (!watchMakesSteps() || traceCountSteps() == firstStep)
    return;
  traceBeginStepAfterwards(root);
  forgetLastStep(root);
  gatherChanges(true);
  traceEndRollback(name, firstStep);
}

void innerStepWasOwn(void) {
  if (watchMakesSteps())
    scanForChanges(scopeOrAll(step.scope), innermost()->op, false);
}
