#include "core/trace/nodes.h"

#include "capi/Outline.h"
#include "core/changes/quarantine.h"
#include "core/ir/navigation.h"
#include "core/support/map.h"

/// One growing array would leave its earlier copies behind.
enum { NODES_PER_PAGE = 1024 };

static VECTOR(Node *) pages;
static NodeId lastId;
static Map nodeOfObject;

Node *nodeAt(NodeId id) { return &pages.data[id / NODES_PER_PAGE][id % NODES_PER_PAGE]; }

static NodeId addNode(Node node) {
  if (++lastId / NODES_PER_PAGE == pages.count)
    PUSH(pages, malloc(NODES_PER_PAGE * sizeof node));
  *nodeAt(lastId) = node;
  return lastId;
}

NodeId nodeOf(const void *blockOrArgument) {
  NodeId id = mapGet(&nodeOfObject, pointerKey(blockOrArgument));
  if (id)
    return id;
  id = addNode((Node){.object = (void *)blockOrArgument});
  mapSet(&nodeOfObject, pointerKey(blockOrArgument), id);
  return id;
}

NodeId findNodeOfOperation(MlirOperation op) {
  // The tag may be that of an earlier trace.
  NodeId id = mlirOperationGetTag(op);
  return id && id <= lastId && nodeAt(id)->object == op.ptr ? id : 0;
}

NodeId nodeOfOperation(MlirOperation op) {
  NodeId id = findNodeOfOperation(op);
  if (id)
    return id;
  // The location is kept from the first sight, since hoisting a constant wipes it.
  id = addNode((Node){.object = op.ptr,
                      .opName = mlirOperationGetName(op),
                      .location = mlirOperationGetLocation(op)});
  mlirOperationSetTag(op, id);
  return id;
}

NodeId nodeOfSource(MlirValue value) {
  if (!value.ptr)
    return 0;
  MlirOperation op = definingOperation(value);
  return op.ptr ? nodeOfOperation(op) : nodeOf(value.ptr);
}

bool mayBeInvalid(MlirOperation op) {
  NodeId id = findNodeOfOperation(op);
  return quarantineHolds(op) || (id && nodeAt(id)->isUnsound);
}

static void forget(NodeId id) {
  if (id)
    nodeAt(id)->object = NULL;
}

void forgetNode(const void *blockOrArgument) {
  forget(mapRemove(&nodeOfObject, pointerKey(blockOrArgument)));
}

void forgetNodeOfOperation(MlirOperation op) { forget(findNodeOfOperation(op)); }

void nodesClear(void) {
  for (; lastId > 0; --lastId) {
    Text *text = nodeAt(lastId)->longText;
    if (text)
      free(text->data);
    free(text);
  }
  while (pages.count > 0)
    free(pages.data[--pages.count]);
  mapClear(&nodeOfObject);
}
