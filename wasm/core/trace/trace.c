#include "core/trace/trace.h"

#include "core/diagnostics.h"
#include "core/exports.h"
#include "core/ir/modules.h"
#include "core/rewrite/session.h"
#include "core/trace/nodes.h"
#include "core/trace/outline.h"
#include "core/trace/stable_names.h"

static bool started;

/// Started, and not paused.
static bool active;

/// The whole trace so far: JSON whose array of steps is still open.
static Text json;

static struct {
  NodeId root;
  Text fields;
  Text replaced;
  NodeIds erased;
} step;

bool traceIsActive(void) { return active; }

bool traceSetPaused(bool paused) {
  bool wasPaused = started && !active;
  active = started && !paused;
  return wasPaused;
}

static void appendNode(Text *text, NodeId id) {
  textFormat(text, "{\"id\":%d,\"name\":%j,\"at\":%l}", id, mlirIdentifierStr(nodeAt(id)->opName),
             nodeAt(id)->location);
}

void traceAppendOperation(Text *text, MlirOperation op) { appendNode(text, nodeOfOperation(op)); }

void labTraceStart(MlirOperation root) {
  if (!refuseDuringRewrite("apply patterns or run passes") || !ensureValid(topOf(root)))
    return;
  if (started) {
    reportError(NO_LOCATION, "cannot start a trace inside a pass that is being traced");
    return;
  }
  started = active = true;
  outlineBegin(root);
  nameEverythingIn(root);
  json.count = 0;
  textFormat(&json, "{\"root\":%d,\"edits\":", nodeOfOperation(root));
  outlineFlush(&json);
  textFormat(&json, ",\"steps\":[");
}

Json labTraceFinish(void) {
  started = active = false;
  outlineEnd();
  namesClear();
  nodesClear();
  textFormat(&json, "]}");
  return textRef(&json);
}

void traceBeginStep(MlirOperation root) {
  if (!active)
    return;
  step.root = nodeOfOperation(root);
  step.fields.count = step.replaced.count = step.erased.count = 0;
}

Text *traceStepFields(void) { return &step.fields; }

static void appendNodes(const char *field, const NodeIds *ids) {
  textFormat(&json, ",\"%s\":[", field);
  FOR_EACH (id, *ids) {
    textSeparate(&json);
    appendNode(&json, *id);
  }
  textFormat(&json, "]");
}

void traceEndStep(const char *kind, MlirStringRef name, int benefit) {
  if (!active)
    return;
  textSeparate(&json);
  textFormat(&json, "{\"kind\":\"%s\",\"name\":%j,\"root\":", kind, name);
  appendNode(&json, step.root);
  if (benefit != NO_BENEFIT)
    textFormat(&json, ",\"benefit\":%d", benefit);
  textFormat(&json, "%S,\"replaced\":[%S],\"edits\":", textRef(&step.fields),
             textRef(&step.replaced));
  outlineFlush(&json);
  appendNodes("created", &outlineLastChanges()->created);
  appendNodes("modified", &outlineLastChanges()->modified);
  appendNodes("erased", &step.erased);
  textFormat(&json, "}");
}

void traceEndStepIfChanged(const char *kind, MlirStringRef name) {
  size_t length = json.count;
  traceEndStep(kind, name, NO_BENEFIT);
  if (active && outlineLastChanges()->numEdits == 0)
    json.count = length;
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
  if (!active)
    return;
  textSeparate(&step.replaced);
  textFormat(&step.replaced, "{\"op\":");
  traceAppendOperation(&step.replaced, op);
  textFormat(&step.replaced, ",\"with\":[");
  FOR_EACH (value, values) {
    textSeparate(&step.replaced);
    textFormat(&step.replaced, "%j", stableValueName(*value, true));
  }
  textFormat(&step.replaced, "]}");
}

static void listErased(MlirOperation op) {
  NodeId id = findNode(op.ptr);
  if (id && nodeAt(id)->isPublished)
    PUSH(step.erased, id);
}

void traceNoteErased(MlirOperation op) {
  if (active)
    listErased(op);
}

void traceForgetOperation(MlirOperation op) {
  // A buried op is listed by the step that erased it; these lists start afresh with the next step.
  if (started)
    listErased(op);
  traceForget(op.ptr);
}

void traceForget(const void *blockOrArgument) {
  if (started)
    forgetNode(blockOrArgument);
}

size_t traceLength(void) { return json.count; }

void traceTruncate(size_t length) {
  if (active)
    json.count = length;
}
