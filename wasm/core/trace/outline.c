#include "core/trace/outline.h"

#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/trace/node_texts.h"
#include "core/trace/splices.h"
#include "llvm/hooks.h"

#define NO_TEXT ((MlirStringRef){NULL, 0})

enum { SHORTEST_LONG_TEXT = 256 };

static MlirOperation root;
static MlirOutlinePrinter printer;
static NodeIds stale;
static OutlineChanges changes;

/// A JSON array that is still open.
static Text texts;
static int numTexts;

static void markStale(NodeId id, Staleness staleness) {
  Node *node = nodeAt(id);
  if (node->staleness == Fresh)
    PUSH(stale, id);
  if (node->staleness < staleness)
    node->staleness = staleness;
}

void outlineBegin(MlirOperation op) {
  root = op;
  texts.count = numTexts = 0;
  textFormat(&texts, "[");
  printer = mlirOutlinePrinterCreate(theContext);
  // Also the regions that a custom form hides, or their ops would later seem new.
  outlineTouchTree(op);
}

void outlineEnd(void) {
  mlirOutlinePrinterDestroy(printer);
  stale.count = 0;
}

/// The custom form of an op can depend on its body, as the short form of `linalg.map` does. That
/// of a function does not.
static void touchParent(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  if (parent.ptr && op.ptr != root.ptr && !isIsolated(parent))
    markStale(nodeOfOperation(parent), StaleText);
}

void outlineTouch(MlirOperation op) {
  markStale(nodeOfOperation(op), StaleText);
  touchParent(op);
}

void outlineTouchTree(MlirOperation op) {
  markStale(nodeOfOperation(op), StaleText);
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region) {
      markStale(nodeOf(block.ptr), StaleText);
      FOR_OPERATIONS (nested, block)
        outlineTouchTree(nested);
    }
}

void outlineTouchPlace(MlirOperation op) {
  MlirOperation previous = mlirOperationGetPreviousInBlock(op);
  markStale(previous.ptr ? nodeOfOperation(previous) : nodeOf(mlirOperationGetBlock(op).ptr),
            StaleLink);
  touchParent(op);
}

void outlineTouchLink(MlirOperation op) { markStale(nodeOfOperation(op), StaleLink); }

void outlineTouchBlock(MlirBlock block) {
  MlirBlock previous = mlirBlockGetPreviousInRegion(block);
  if (previous.ptr)
    markStale(nodeOf(previous.ptr), StaleText);
  markStale(nodeOf(block.ptr), StaleText);
}

static NodeId reachBlock(MlirBlock block) {
  NodeId id = block.ptr ? nodeOf(block.ptr) : 0;
  if (id && !nodeAt(id)->isPublished)
    markStale(id, StaleText);
  return id;
}

/// U+0001 cannot occur in printed IR, where strings escape it.
MlirStringRef mlirHookOutlineBlockBody(MlirBlock block, bool withTerminator) {
  static Text marker;
  NodeId id = reachBlock(block);
  MlirOperation last = mlirBlockGetLastOperation(block);
  bool hidesLast =
      !withTerminator && last.ptr && mlirOperationHasTrait(last, MlirOperationTraitTerminator);
  marker.count = 0;
  textFormat(&marker, "\1%d%s\n", id, hidesLast ? "-" : "");
  return textRef(&marker);
}

static uint64_t hashText(MlirStringRef text) {
  uint64_t hash = 0xCBF29CE484222325U;
  for (size_t i = 0; i < text.length; ++i)
    hash = (hash ^ (unsigned char)text.data[i]) * 0x100000001B3U;
  return hash;
}

static NodeId linkTo(MlirOperation op) {
  NodeId id = op.ptr ? nodeOfOperation(op) : 0;
  if (id && !nodeAt(id)->isPublished)
    markStale(id, StaleText);
  return id;
}

static void appendText(Node *node, MlirStringRef text) {
  textSeparate(&texts);
  if (node->longText.count > 0)
    appendSplices(&texts, textRef(&node->longText), text);
  else
    textFormat(&texts, "%j", text);
  node->longText.count = 0;
  if (text.length >= SHORTEST_LONG_TEXT)
    textAppend(text, &node->longText);
}

/// Writes an edit if the node has changed. Returns whether `text`, which may be null, is new.
static bool publish(Tape *tape, NodeId id, NodeId link, MlirStringRef text) {
  Node *node = nodeAt(id);
  uint64_t hash = text.data ? hashText(text) : node->textHash;
  bool differs = hash != node->textHash;
  if (node->isPublished && node->link == link && !differs)
    return false;
  node->isPublished = true;
  node->link = link;
  node->textHash = hash;
  changes.numEdits++;
  tapeNumber(tape, id);
  tapeNumber(tape, link);
  tapeNumber(tape, differs ? numTexts++ : -1);
  if (differs)
    appendText(node, text);
  return differs;
}

static void flushOperation(Tape *tape, NodeId id, bool withText) {
  MlirOperation op = {nodeAt(id)->object};
  if (!isAncestor(root, op))
    return;
  NodeId link = op.ptr == root.ptr ? 0 : linkTo(mlirOperationGetNextInBlock(op));
  bool isNew = !nodeAt(id)->isPublished;
  if (publish(tape, id, link, withText ? textOfOperation(printer, op) : NO_TEXT))
    PUSH(*(isNew ? &changes.created : &changes.modified), id);
}

static void flushBlock(Tape *tape, NodeId id, bool withText) {
  MlirBlock block = {nodeAt(id)->object};
  if (!isAncestor(root, mlirBlockGetParentOperation(block)))
    return;
  NodeId link = linkTo(mlirBlockGetFirstOperation(block));
  publish(tape, id, link, withText ? textOfBlock(block) : NO_TEXT);
  if (!withText)
    return;
  reachBlock(mlirBlockGetNextInRegion(block));
  FOR_ARGUMENTS (argument, block)
    publish(tape, nodeOf(argument.ptr), id, textOfArgument(argument));
}

const OutlineChanges *outlineLastChanges(void) { return &changes; }

void outlineFlush(Tape *tape) {
  changes.created.count = changes.modified.count = changes.numEdits = 0;
  size_t list = tapeBeginList(tape);
  // Publishing a node can reach unpublished ones, which join the list.
  for (size_t i = 0; i < stale.count; ++i) {
    NodeId id = stale.data[i];
    Node node = *nodeAt(id);
    nodeAt(id)->staleness = Fresh;
    bool withText = node.staleness == StaleText || !node.isPublished;
    if (node.object && node.opName.ptr)
      flushOperation(tape, id, withText);
    else if (node.object)
      flushBlock(tape, id, withText);
  }
  stale.count = 0;
  tape->data[list] = (int32_t)changes.numEdits;
}

Json labTraceGetOperationTexts(void) {
  textFormat(&texts, "]");
  return textRef(&texts);
}
