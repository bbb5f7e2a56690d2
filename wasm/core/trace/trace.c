#include "core/trace/trace.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/changes/quarantine.h"
#include "core/changes/steps.h"
#include "core/ir/navigation.h"
#include "core/ir/origins.h"
#include "core/trace/kept_step.h"
#include "core/trace/nodes.h"
#include "core/trace/outline.h"
#include "core/trace/recording.h"
#include "core/trace/stable_names.h"
#include "core/verification/verification.h"

static bool started;

/// Started, and not paused.
static bool active;

static MlirOperation traced;
/// Where in the recording each step starts.
static VECTOR(size_t) steps;
static MlirIdentifier pass;
static size_t freed;

static struct {
  NodeId root;
  Tape match;
  Tape replaced;
  size_t numReplaced;
  NodeIds erased;
  /// How many of the steps before it are undone or summed up.
  size_t reach;
} step;

static void listErased(MlirOperation op) {
  NodeId id = findNodeOfOperation(op);
  if (id && nodeAt(id)->isPublished)
    PUSH(step.erased, id);
}

static void setActive(bool isActive) {
  static const Listener recorder = {
      .stepBegan = traceBeginStep,
      .stepEnded = traceEndStep,
      .leaving = traceNoteLeaving,
      .arrived = traceNoteArrival,
      .modified = traceNoteModified,
      .touched = traceNoteUnknownChanges,
      .replacing = traceNoteReplaced,
      .erasing = listErased,
      .blockChanged = outlineTouchBlock,
      .mark = traceLength,
      .takeBack = traceTruncate,
  };
  active = isActive;
  listener = active ? &recorder : NULL;
}

bool traceIsStarted(void) { return started; }
bool traceIsActive(void) { return active; }

bool traceSetPaused(bool paused) {
  bool wasPaused = started && !active;
  setActive(started && !paused);
  return wasPaused;
}

static MlirWalkResult noteOrigin(MlirOperation op, void *userData) {
  (void)userData;
  Node *node = nodeAt(nodeOfOperation(op));
  node->origin = originOfOperation(op);
  node->neighbour = originOfNeighbour(op);
  return MlirWalkResultAdvance;
}

void labTraceStart(MlirOperation root) {
  if (!checkNoRewriteRuns("apply patterns or run passes") || !ensureValid(topOf(root)))
    return;
  if (started) {
    reportError(CODE("context-busy"), NO_LOCATION,
                "cannot start a trace inside a pass that is being traced");
    return;
  }
  started = true;
  setActive(true);
  outlineBegin(root);
  nameEverythingIn(root);
  recordNumber(nodeOfOperation(root));
  outlineFlush();
  mlirOperationWalk(root, noteOrigin, NULL, MlirWalkPreOrder);
  traced = root;
  steps.count = 0;
  keptStepOffer(0, traced);
}

void labTraceFinish(void) {
  started = false;
  setActive(false);
  outlineEnd();
  namesClear();
  tablesClear();
  nodesClear();
  recordingTruncate(0);
}

void traceBeginStep(MlirOperation root) {
  if (!active)
    return;
  step.root = nodeOfOperation(root);
  step.match.count = step.replaced.count = step.erased.count = 0;
  step.numReplaced = step.reach = 0;
}

Tape *traceMatchOfStep(void) { return &step.match; }

static void recordOperations(const NodeIds *ids) {
  recordNumber(ids->count);
  FOR_EACH (id, *ids)
    recordNumber(tableOperation(*id));
}

static void recordTape(const Tape *tape) {
  FOR_EACH (number, *tape)
    recordNumber(*number);
}

static void recordStep(const char *kind, MlirIdentifier name, int benefit) {
  PUSH(steps, recordingLength());
  recordNumber(tableLiteral(kind));
  recordNumber(tableName(name));
  recordNumber(tableName(pass));
  recordNumber(tableOperation(step.root));
  recordNumber(step.numReplaced);
  recordTape(&step.replaced);
  outlineFlush();
  recordOperations(&outlineLastChanges()->created);
  recordOperations(&outlineLastChanges()->modified);
  recordOperations(&step.erased);
  step.erased.count = 0;
  recordNumber(step.reach);
  step.reach = 0;
  recordNumber(benefit != NO_BENEFIT);
  if (benefit == NO_BENEFIT)
    return;
  recordNumber(benefit);
  recordTape(&step.match);
}

/// Inside a pass a copy would add uses to the values that a conversion has unlinked.
static void offerStep(void) {
  if (!pass.ptr)
    keptStepOffer(steps.count, traced);
}

void traceEndStep(const char *kind, MlirIdentifier name, int benefit) {
  if (!active)
    return;
  recordStep(kind, name, benefit);
  offerStep();
}

void traceBeginStepAfterwards(MlirOperation root) {
  size_t erased = step.erased.count;
  traceBeginStep(root);
  step.erased.count = erased;
}

size_t traceCountSteps(void) { return steps.count; }

void traceSetPass(MlirIdentifier name) { pass = name; }

void traceEndRollback(MlirIdentifier name, size_t firstStep) {
  step.reach = steps.count - firstStep;
  traceEndStep("rollback", name, NO_BENEFIT);
}

void traceEndPass(MlirIdentifier name, size_t firstStep) {
  step.reach = steps.count - firstStep;
  traceEndStep("pass", name, NO_BENEFIT);
}

void traceEndStepIfChanged(const char *kind, MlirIdentifier name) {
  if (!active)
    return;
  recordStep(kind, name, NO_BENEFIT);
  if (outlineLastChanges()->numEdits == 0)
    recordingTruncate(steps.data[--steps.count]);
  else
    offerStep();
}

void traceNoteLeaving(MlirOperation op) {
  if (active)
    outlineTouchPlace(op);
}

void traceNoteArrival(MlirOperation op) {
  if (!active)
    return;
  outlineTouchPlace(op);
  outlineTouchTree(op);
}

void traceNoteModified(MlirOperation op) {
  if (active)
    outlineTouch(op);
}

void traceNoteUnknownChanges(MlirOperation op) {
  if (active)
    outlineTouchTree(op);
}

void traceNoteReplaced(MlirOperation op, ValueList values) {
  if (active)
    traceNoteNodeReplaced(nodeOfOperation(op), values);
}

void traceNoteNodeReplaced(NodeId op, ValueList values) {
  if (!active)
    return;
  step.numReplaced++;
  tapeOperation(&step.replaced, op);
  tapeNumber(&step.replaced, values.count);
  FOR_EACH (value, values)
    tapeName(&step.replaced, stableValueIdentifier(*value));
}

void traceForgetOperation(MlirOperation op) {
  ++freed;
  if (!started)
    return;
  // A buried op is listed by the step that erased it; these lists start afresh with the next step.
  listErased(op);
  forgetNodeOfOperation(op);
}

void traceForget(const void *blockOrArgument) {
  ++freed;
  if (started)
    forgetNode(blockOrArgument);
}

size_t traceCountFreed(void) { return freed; }

size_t traceLength(void) { return recordingLength(); }

void traceTruncate(size_t length) {
  if (!active)
    return;
  size_t kept = steps.count;
  while (kept > 0 && steps.data[kept - 1] >= length)
    --kept;
  if (!pass.ptr) {
    recordingTruncate(length);
    steps.count = kept;
    return;
  }
  // The pass may catch the error and go on, from the IR as it was.
  quarantineClear();
  traceBeginStepAfterwards(rewrite->root);
  outlineTouchTree(rewrite->root);
  traceEndRollback(identifier(stringRef("driver")), kept);
}
