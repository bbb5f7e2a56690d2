// Moving around the IR.

#ifndef MLIR_LAB_CORE_IR_NAVIGATION_H
#define MLIR_LAB_CORE_IR_NAVIGATION_H

#include "capi/IR.h"
#include "core/support/text.h"

#define FOR_INDEXED_(Type, item, count, get, owner) \
  for (intptr_t item##Index = 0, item##Count = count(owner), item##Go = 1; \
       item##Go && item##Index < item##Count; ++item##Index) \
    for (Type item = (item##Go = 0, get(owner, item##Index)); !item##Go; item##Go = 1)

/// In the body of these four, `<item>Index` is the item's position.
#define FOR_OPERANDS(item, op) \
  FOR_INDEXED_(MlirValue, item, mlirOperationGetNumOperands, mlirOperationGetOperand, op)
#define FOR_RESULTS(item, op) \
  FOR_INDEXED_(MlirValue, item, mlirOperationGetNumResults, mlirOperationGetResult, op)
#define FOR_REGIONS(item, op) \
  FOR_INDEXED_(MlirRegion, item, mlirOperationGetNumRegions, mlirOperationGetRegion, op)
#define FOR_ARGUMENTS(item, block) \
  FOR_INDEXED_(MlirValue, item, mlirBlockGetNumArguments, mlirBlockGetArgument, block)

#define FOR_BLOCKS(item, region) \
  for (MlirBlock item = mlirRegionGetFirstBlock(region); (item).ptr; \
       (item) = mlirBlockGetNextInRegion(item))
#define FOR_OPERATIONS(item, block) \
  for (MlirOperation item = mlirBlockGetFirstOperation(block); (item).ptr; \
       (item) = mlirOperationGetNextInBlock(item))
#define FOR_USES(item, value) \
  for (MlirOpOperand item = mlirValueGetFirstUse(value); (item).ptr; \
       (item) = mlirOpOperandGetNextUse(item))

#define NO_OPERATION ((MlirOperation){NULL})

typedef VECTOR(MlirOperation) Operations;

static inline MlirStringRef nameOf(MlirOperation op) {
  return mlirIdentifierStr(mlirOperationGetName(op));
}
static inline bool isNamed(MlirOperation op, const char *name) {
  return op.ptr && stringIs(nameOf(op), name);
}
static inline MlirAttribute attributeOf(MlirOperation op, const char *name) {
  return mlirOperationGetAttributeByName(op, stringRef(name));
}
static inline bool isIsolated(MlirOperation op) {
  return mlirOperationHasTrait(op, MlirOperationTraitIsolatedFromAbove);
}

/// Returns the first block of the first region of `op`, or null.
MlirBlock bodyOf(MlirOperation op);

/// Returns null for a block argument.
MlirOperation definingOperation(MlirValue value);

/// Returns the op that defines a result, or the op whose block has an argument.
MlirOperation ownerOfValue(MlirValue value);

/// Returns the ancestor of `op` that has no parent; it may be `op`.
MlirOperation topOf(MlirOperation op);

/// An op counts as its own ancestor.
bool isAncestor(MlirOperation ancestor, MlirOperation op);

/// Returns the number of ops around `op`, and the number of levels of ops inside it.
int depthOf(MlirOperation op);
int heightOf(MlirOperation op);

/// Returns `op` and the ops inside it. The caller frees the data.
Operations collectOperations(MlirOperation op, MlirWalkOrder order);
size_t countOperations(MlirOperation op);

/// Returns the location of `op`, or of its nearest ancestor that has a place in a file.
MlirLocation placeOf(MlirOperation op);

#endif
