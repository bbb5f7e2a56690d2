#include "core/trace/outline.h"

#include "capi/Outline.h"
#include "core/context.h"
#include "core/exports.h"
#include "core/ir/navigation.h"
#include "core/rewrite/graveyard.h"
#include "core/rewrite/quarantine.h"
#include "llvm/hooks.h"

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
  markStale(nodeOfOperation(op), StaleText);
}

void outlineEnd(void) {
  mlirOutlinePrinterDestroy(printer);
  stale.count = 0;
}

/// The custom form of an op can depend on its body, as the short form of `linalg.map` does, and
/// shows which blocks branch to which. That of a function does not change with each op in it.
static void touchParent(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  if (parent.ptr && op.ptr != root.ptr &&
      (!isIsolated(parent) || mlirOperationGetNumSuccessors(op) > 0))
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
      markStale(nodeOf(block.ptr), StaleLink);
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

/// U+0001 cannot occur in printed IR, where strings escape it.
MlirStringRef mlirHookOutlineBlockBody(MlirBlock block, bool withTerminator) {
  static Text marker;
  NodeId id = nodeOf(block.ptr);
  if (!nodeAt(id)->isPublished)
    markStale(id, StaleLink);
  MlirOperation last = mlirBlockGetLastOperation(block);
  bool hidesLast =
      !withTerminator && last.ptr && mlirOperationHasTrait(last, MlirOperationTraitTerminator);
  marker.count = 0;
  textFormat(&marker, "\1%d%s\n", id, hidesLast ? "-" : "");
  return textRef(&marker);
}

/// Printed alone, `return` inside a function keeps the dialect's prefix that MLIR leaves out there.
static MlirStringRef dropDefaultDialect(MlirOperation op, MlirStringRef printed) {
  static Text text;
  MlirOperation parent = mlirOperationGetParentOperation(op);
  MlirStringRef name = nameOf(op);
  MlirStringRef dialect = dialectOfName(name);
  size_t prefix = dialect.length + 1;
  if (!parent.ptr || prefix >= name.length ||
      !mlirStringRefEqual(mlirOperationGetDefaultDialect(parent), dialect) ||
      memchr(name.data + prefix, '.', name.length - prefix))
    return printed;

  const char *start = printed.data;
  if (mlirOperationGetNumResults(op) > 0)
    start = (const char *)memchr(printed.data, '=', printed.length) + 2;
  size_t rest = printed.length - (start - printed.data);
  if (rest < name.length || memcmp(start, name.data, name.length) != 0)
    return printed;
  text.count = 0;
  textFormat(&text, "%S%S", mlirStringRefCreate(printed.data, start - printed.data),
             mlirStringRefCreate(start + prefix, rest - prefix));
  return textRef(&text);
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

static void publish(Tape *tape, NodeId id, NodeId link, const MlirStringRef *text) {
  Node *node = nodeAt(id);
  if (node->isPublished && node->link == link && !text)
    return;
  node->isPublished = true;
  node->link = link;
  changes.numEdits++;
  tapeNumber(tape, id);
  tapeNumber(tape, link);
  tapeNumber(tape, text ? numTexts++ : -1);
  if (text) {
    textSeparate(&texts);
    textFormat(&texts, "%j", *text);
  }
}

static void flushOperation(Tape *tape, NodeId id, Staleness staleness) {
  MlirOperation op = {nodeAt(id)->object};
  if (!isAncestor(root, op))
    return;
  NodeId link = op.ptr == root.ptr ? 0 : linkTo(mlirOperationGetNextInBlock(op));
  bool isNew = !nodeAt(id)->isPublished;
  if (!isNew && staleness == StaleLink) {
    publish(tape, id, link, NULL);
    return;
  }
  MlirStringRef text =
      dropDefaultDialect(op, mlirOutlinePrinterPrint(printer, op, quarantineHolds(op)));
  uint64_t hash = hashText(text);
  bool differs = isNew || hash != nodeAt(id)->textHash;
  nodeAt(id)->textHash = hash;
  if (differs)
    PUSH(*(isNew ? &changes.created : &changes.modified), id);
  publish(tape, id, link, differs ? &text : NULL);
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
    if (node.object && node.opName.ptr)
      flushOperation(tape, id, node.staleness);
    else if (node.object && !graveyardHolds(mlirBlockGetParentOperation((MlirBlock){node.object})))
      publish(tape, id, linkTo(mlirBlockGetFirstOperation((MlirBlock){node.object})), NULL);
  }
  stale.count = 0;
  tape->data[list] = (int32_t)changes.numEdits;
}

Json labTraceGetOperationTexts(void) {
  textFormat(&texts, "]");
  return textRef(&texts);
}
