#include "core/trace/outline.h"

#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/trace/node_texts.h"
#include "core/trace/recording.h"
#include "core/trace/splices.h"
#include "core/trace/stable_names.h"
#include "llvm/hooks.h"

#define NO_TEXT ((MlirStringRef){NULL, 0})

enum { SHORTEST_LONG_TEXT = 256 };

typedef enum TextForm { SameText, WholeText, SplicedText } TextForm;

static MlirOperation root;
static MlirOutlinePrinter printer;
static NodeIds stale;
static OutlineChanges changes;

static void markStale(NodeId id, Staleness staleness) {
  Node *node = nodeAt(id);
  if (node->staleness == Fresh)
    PUSH(stale, id);
  if (node->staleness < staleness)
    node->staleness = staleness;
}

void outlineBegin(MlirOperation op) {
  root = op;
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
  if (parent.ptr && op.ptr != root.ptr && !isNamingScope(parent))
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

static NodeId linkTo(MlirOperation op) {
  NodeId id = op.ptr ? nodeOfOperation(op) : 0;
  if (id && !nodeAt(id)->isPublished)
    markStale(id, StaleText);
  return id;
}

static void recordNewText(Node *node, MlirStringRef text) {
  bool wasLong = node->longText && node->longText->count > 0;
  recordNumber(wasLong ? SplicedText : WholeText);
  if (wasLong) {
    recordSplices(textRef(node->longText), text);
    node->longText->count = 0;
  } else {
    recordText(text);
  }
  if (text.length < SHORTEST_LONG_TEXT)
    return;
  if (!node->longText)
    node->longText = calloc(1, sizeof *node->longText);
  textAppend(text, node->longText);
}

/// Records an edit if the node has changed. Returns whether `text`, which may be null, is new.
static bool publish(NodeId id, NodeId link, MlirStringRef text) {
  Node *node = nodeAt(id);
  uint64_t hash = text.data ? mlirStringRefHash(text) : node->textHash;
  bool differs = hash != node->textHash;
  if (node->isPublished && node->link == link && !differs)
    return false;
  node->isPublished = true;
  node->link = link;
  node->textHash = hash;
  changes.numEdits++;
  recordNumber(id);
  recordNumber(link);
  if (differs)
    recordNewText(node, text);
  else
    recordNumber(SameText);
  return differs;
}

static void flushOperation(NodeId id, bool withText) {
  MlirOperation op = {nodeAt(id)->object};
  if (!isAncestor(root, op))
    return;
  NodeId link = op.ptr == root.ptr ? 0 : linkTo(mlirOperationGetNextInBlock(op));
  bool isNew = !nodeAt(id)->isPublished;
  if (publish(id, link, withText ? textOfOperation(printer, op) : NO_TEXT))
    PUSH(*(isNew ? &changes.created : &changes.modified), id);
}

static void flushBlock(NodeId id, bool withText) {
  MlirBlock block = {nodeAt(id)->object};
  if (!isAncestor(root, mlirBlockGetParentOperation(block)))
    return;
  NodeId link = linkTo(mlirBlockGetFirstOperation(block));
  publish(id, link, withText ? textOfBlock(block) : NO_TEXT);
  if (!withText)
    return;
  reachBlock(mlirBlockGetNextInRegion(block));
  FOR_ARGUMENTS (argument, block)
    publish(nodeOf(argument.ptr), id, textOfArgument(argument));
}

const OutlineChanges *outlineLastChanges(void) { return &changes; }

void outlineFlush(void) {
  changes.created.count = changes.modified.count = changes.numEdits = 0;
  // Publishing a node can reach unpublished ones, which join the list.
  for (size_t i = 0; i < stale.count; ++i) {
    NodeId id = stale.data[i];
    Node *node = nodeAt(id);
    bool withText = node->staleness == StaleText || !node->isPublished;
    node->staleness = Fresh;
    if (node->object && node->opName.ptr)
      flushOperation(id, withText);
    else if (node->object)
      flushBlock(id, withText);
  }
  stale.count = 0;
  recordNumber(0);
}
