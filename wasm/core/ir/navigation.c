#include "core/ir/navigation.h"

MlirBlock bodyOf(MlirOperation op) {
  if (mlirOperationGetNumRegions(op) == 0)
    return (MlirBlock){NULL};
  return mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
}

MlirOperation definingOperation(MlirValue value) {
  return mlirValueIsAOpResult(value) ? mlirOpResultGetOwner(value) : NO_OPERATION;
}

MlirOperation ownerOfValue(MlirValue value) {
  return mlirValueIsAOpResult(value)
             ? mlirOpResultGetOwner(value)
             : mlirBlockGetParentOperation(mlirBlockArgumentGetOwner(value));
}

MlirOperation topOf(MlirOperation op) {
  for (MlirOperation parent = op; parent.ptr; parent = mlirOperationGetParentOperation(op))
    op = parent;
  return op;
}

bool isAncestor(MlirOperation ancestor, MlirOperation op) {
  while (op.ptr && op.ptr != ancestor.ptr)
    op = mlirOperationGetParentOperation(op);
  return op.ptr != NULL;
}

int depthOf(MlirOperation op) {
  int depth = -1;
  for (; op.ptr; op = mlirOperationGetParentOperation(op))
    ++depth;
  return depth;
}

int heightOf(MlirOperation op) {
  int height = 0;
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region)
      FOR_OPERATIONS (nested, block) {
        int through = heightOf(nested) + 1;
        height = through > height ? through : height;
      }
  return height;
}

static MlirWalkResult collect(MlirOperation op, void *operations) {
  PUSH(*(Operations *)operations, op);
  return MlirWalkResultAdvance;
}

Operations collectOperations(MlirOperation op, MlirWalkOrder order) {
  Operations operations = {0};
  mlirOperationWalk(op, collect, &operations, order);
  return operations;
}

static MlirWalkResult count(MlirOperation op, void *total) {
  (void)op;
  ++*(size_t *)total;
  return MlirWalkResultAdvance;
}

size_t countOperations(MlirOperation op) {
  size_t total = 0;
  mlirOperationWalk(op, count, &total, MlirWalkPostOrder);
  return total;
}

MlirLocation placeOf(MlirOperation op) {
  MlirStringRef file;
  unsigned line = 0;
  unsigned column = 0;
  MlirLocation location = mlirOperationGetLocation(op);
  MlirOperation parent = mlirOperationGetParentOperation(op);
  return !parent.ptr || mlirLocationFindFileLineCol(location, &file, &line, &column)
             ? location
             : placeOf(parent);
}
