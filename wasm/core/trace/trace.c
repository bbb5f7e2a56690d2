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
#include "core/trace/stable_names.h"
#include "core/verification/verification.h"

static bool started;

/// Started, and not paused.
static bool active;

static MlirOperation traced;
static Tape tape;
/// Where on the tape each step starts.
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
  NodeId id = findNode(op.ptr);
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
  tape.count = 0;
  tapeNumber(&tape, nodeOfOperation(root));
  outlineFlush(&tape);
  mlirOperationWalk(root, noteOrigin, NULL, MlirWalkPreOrder);
  traced = root;
  steps.count = 0;
  keptStepOffer(0, traced);
}

Bytes labTraceGetTape(void) {
  return (Bytes){(const uint8_t *)tape.data, tape.count * sizeof *tape.data};
}

static void listPlace(MlirLocation location) {
  MlirStringRef file;
  unsigned line = 0;
  unsigned column = 0;
  bool isKnown = location.ptr && mlirLocationFindFileLineCol(location, &file, &line, &column);
  resultListAdd(isKnown ? identifier(file).ptr : NULL);
  resultListAddNumber((int32_t)line);
  resultListAddNumber((int32_t)column);
}

IntList labTraceDescribeLocation(uintptr_t location) {
  resultListBegin();
  listPlace((MlirLocation){(void *)location});
  return RESULT_LIST(IntList);
}

IntList labTraceDescribeOperation(uint32_t node) {
  const Node *op = nodeAt(node);
  resultListBegin();
  listPlace(op->location);
  resultListAdd(op->opName.ptr);
  if (op->origin.ptr && (op->origin.ptr != op->location.ptr || op->neighbour.ptr)) {
    listPlace(op->origin);
    listPlace(op->neighbour);
  }
  return RESULT_LIST(IntList);
}

void labTraceFinish(void) {
  started = false;
  setActive(false);
  outlineEnd();
  namesClear();
  nodesClear();
}

void traceBeginStep(MlirOperation root) {
  if (!active)
    return;
  step.root = nodeOfOperation(root);
  step.match.count = step.replaced.count = step.erased.count = 0;
  step.numReplaced = step.reach = 0;
}

Tape *traceMatchOfStep(void) { return &step.match; }

static void tapeNodes(const NodeIds *ids) {
  tapeNumber(&tape, ids->count);
  FOR_EACH (id, *ids)
    tapeNumber(&tape, *id);
}

static void tapeStep(const char *kind, MlirStringRef name, int benefit) {
  PUSH(steps, tape.count);
  tapeText(&tape, stringRef(kind));
  tapeText(&tape, name);
  tapePointer(&tape, pass.ptr);
  tapeNumber(&tape, step.root);
  tapeNumber(&tape, step.numReplaced);
  tapeCopy(&tape, &step.replaced, 0, step.replaced.count);
  outlineFlush(&tape);
  tapeNodes(&outlineLastChanges()->created);
  tapeNodes(&outlineLastChanges()->modified);
  tapeNodes(&step.erased);
  step.erased.count = 0;
  tapeNumber(&tape, step.reach);
  step.reach = 0;
  tapeNumber(&tape, benefit);
  if (benefit != NO_BENEFIT)
    tapeCopy(&tape, &step.match, 0, step.match.count);
}

/// Inside a pass a copy would add uses to the values that a conversion has unlinked.
static void offerStep(void) {
  if (!pass.ptr)
    keptStepOffer(steps.count, traced);
}

void traceEndStep(const char *kind, MlirStringRef name, int benefit) {
  if (!active)
    return;
  tapeStep(kind, name, benefit);
  offerStep();
}

void traceBeginStepAfterwards(MlirOperation root) {
  size_t erased = step.erased.count;
  traceBeginStep(root);
  step.erased.count = erased;
}

size_t traceCountSteps(void) { return steps.count; }

void traceSetPass(MlirIdentifier name) { pass = name; }

void traceEndRollback(MlirStringRef name, size_t firstStep) {
  step.reach = steps.count - firstStep;
  traceEndStep("rollback", name, NO_BENEFIT);
}

void traceEndPass(MlirStringRef name, size_t firstStep) {
  step.reach = steps.count - firstStep;
  traceEndStep("pass", name, NO_BENEFIT);
}

void traceEndStepIfChanged(const char *kind, MlirStringRef name) {
  if (!active)
    return;
  tapeStep(kind, name, NO_BENEFIT);
  if (outlineLastChanges()->numEdits == 0)
    tape.count = steps.data[--steps.count];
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
  tapeNumber(&step.replaced, op);
  tapeNumber(&step.replaced, values.count);
  FOR_EACH (value, values)
    tapeText(&step.replaced, stableValueName(*value, true));
}

void traceForgetOperation(MlirOperation op) {
  // A buried op is listed by the step that erased it; these lists start afresh with the next step.
  if (started)
    listErased(op);
  traceForget(op.ptr);
}

void traceForget(const void *blockOrArgument) {
  ++freed;
  if (started)
    forgetNode(blockOrArgument);
}

size_t traceCountFreed(void) { return freed; }

size_t traceLength(void) { return tape.count; }

void traceTruncate(size_t length) {
  if (!active)
    return;
  size_t kept = steps.count;
  while (kept > 0 && steps.data[kept - 1] >= length)
    --kept;
  if (!pass.ptr) {
    tape.count = length;
    steps.count = kept;
    return;
  }
  // The pass may catch the error and go on, from the IR as it was.
  quarantineClear();
  traceBeginStepAfterwards(rewrite->root);
  outlineTouchTree(rewrite->root);
  traceEndRollback(stringRef("driver"), kept);
}
