#include "core/trace/nodes.h"

#include "core/changes/quarantine.h"
#include "core/ir/navigation.h"
#include "core/support/map.h"

static VECTOR(Node) nodes;
static Map nodeOfObject;

Node *nodeAt(NodeId id) { return &nodes.data[id - 1]; }

NodeId findNode(const void *object) { return mapGet(&nodeOfObject, pointerKey(object)); }

NodeId nodeOf(const void *blockOrArgument) {
  NodeId id = findNode(blockOrArgument);
  if (id)
    return id;
  PUSH(nodes, (Node){.object = (void *)blockOrArgument});
  mapSet(&nodeOfObject, pointerKey(blockOrArgument), nodes.count);
  return nodes.count;
}

NodeId nodeOfOperation(MlirOperation op) {
  NodeId id = nodeOf(op.ptr);
  // Kept from the first sight, since hoisting a constant wipes its location.
  if (!nodeAt(id)->opName.ptr) {
    nodeAt(id)->opName = mlirOperationGetName(op);
    nodeAt(id)->location = mlirOperationGetLocation(op);
  }
  return id;
}

NodeId nodeOfSource(MlirValue value) {
  if (!value.ptr)
    return 0;
  MlirOperation op = definingOperation(value);
  return op.ptr ? nodeOfOperation(op) : nodeOf(value.ptr);
}

bool mayBeInvalid(MlirOperation op) {
  NodeId id = findNode(op.ptr);
  return quarantineHolds(op) || (id && nodeAt(id)->isUnsound);
}

void forgetNode(const void *object) {
  NodeId id = mapRemove(&nodeOfObject, pointerKey(object));
  if (id)
    nodeAt(id)->object = NULL;
}

void nodesClear(void) {
  FOR_EACH (node, nodes)
    free(node->longText.data);
  nodes.count = 0;
  mapClear(&nodeOfObject);
}
