// Copying ops and regions, as part of the checked rewriter.

#include "capi/Uses.h"
#include "core/boundary/exports.h"
#include "core/boundary/handles.h"
#include "core/changes/backend.h"
#include "core/changes/block_edits.h"
#include "core/changes/creation.h"
#include "core/changes/journal.h"
#include "core/changes/listener.h"
#include "core/changes/refusals.h"
#include "core/ir/context.h"

static bool checkCloneIsUsable(MlirOperation clone, MlirOperation owner) {
  Operations ops = collectOperations(clone, MlirWalkPreOrder);
  bool usable = true;
  FOR_EACH (op, ops) {
    FOR_OPERANDS (operand, *op)
      usable = usable && (isAncestor(clone, ownerOfValue(operand)) || checkUsable(operand, owner));
    for (intptr_t i = 0; usable && i < mlirOperationGetNumSuccessors(*op); ++i) {
      MlirOperation target = mlirBlockGetParentOperation(mlirOperationGetSuccessor(*op, i));
      if (!isAncestor(clone, target) && topOf(target).ptr != topOf(owner).ptr)
        usable = refuseChange(CODE("cannot-clone"), owner,
                              "cannot clone %O away from the blocks that it names", *op);
    }
  }
  free(ops.data);
  return usable;
}

static MlirOperation insertClone(InsertionPoint point, MlirOperation clone) {
  if (!checkCloneIsUsable(clone, mlirBlockGetParentOperation(point.block))) {
    mlirOperationDestroy(clone);
    return NO_OPERATION;
  }
  clone = insertNew(point, clone);
  finishChange();
  return clone;
}

MlirOperation labCloneOperation(MlirBlock block, OptionalOperation before, MlirOperation op) {
  InsertionPoint point = {block, before};
  if (!checkInsertionPoint(point, heightOf(op), "clone an op"))
    return NO_OPERATION;
  return insertClone(point, mlirOperationCloneWithUses(op));
}

static void listCopy(HandleKind kind, const void *original, const void *copy) {
  resultListAddNumber(kind);
  resultListAddNumber((int32_t)handleFor(kind, original));
  resultListAddNumber((int32_t)handleFor(kind, copy));
}

static void listOperation(MlirOperation original, MlirOperation copy) {
  listCopy(HandleOperation, original.ptr, copy.ptr);
}

static void listBlock(MlirBlock original, MlirBlock copy) {
  listCopy(HandleBlock, original.ptr, copy.ptr);
}

static void listValue(MlirValue original, MlirValue copy) {
  listCopy(HandleValue, original.ptr, copy.ptr);
}

static MlirCloneMapping beginListing(ValueList values, BlockList blocks) {
  resultListBegin();
  return (MlirCloneMapping){values.data,   values.count, blocks.data, blocks.count,
                            listOperation, listBlock,    listValue};
}

IntList labCloneWithMapping(MlirBlock block, OptionalOperation before, MlirOperation op,
                            bool withRegions, ValueList values, BlockList blocks) {
  InsertionPoint point = {block, before};
  MlirCloneMapping mapping = beginListing(values, blocks);
  if (checkInsertionPoint(point, withRegions ? heightOf(op) : 0, "clone an op"))
    insertClone(point, mlirOperationCloneWithMapping(op, withRegions, &mapping));
  return RESULT_LIST(IntList);
}

/// Copied blocks wait in an op of their own until they have been checked.
static MlirOperation createHolder(void) {
  MlirOperationState state =
      mlirOperationStateGet(stringRef("builtin.module"), mlirLocationUnknownGet(theContext));
  MlirRegion region = mlirRegionCreate();
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  return mlirOperationCreate(&state);
}

static bool checkHeldBlocks(MlirOperation holder, MlirOperation owner) {
  if (!checkCloneIsUsable(holder, owner))
    return false;
  FOR_BLOCKS (block, mlirOperationGetRegion(holder, 0))
    FOR_OPERATIONS (op, block)
      if (!BACKEND_ALLOWS(checkOutcome, op, "create"))
        return false;
  return true;
}

static void insertHeldBlocks(MlirOperation holder, MlirRegion region, MlirBlock before) {
  MlirBlock first = bodyOf(holder);
  for (MlirBlock block = first; block.ptr; block = bodyOf(holder)) {
    mlirBlockDetach(block);
    mlirRegionInsertOwnedBlockBefore(region, before, block);
    BACKEND_HEARS(blockArrived, block, (MlirRegion){NULL}, (MlirBlock){NULL});
    if (backend->deferral)
      continue;
    journalRecordNewBlock(block);
    FOR_OPERATIONS (op, block)
      journalRecordNewOperation(op);
  }
  // The blocks use each other, so nobody hears of one before all are in place.
  for (MlirBlock block = first; block.ptr != before.ptr; block = mlirBlockGetNextInRegion(block)) {
    LISTENER_HEARS(blockChanged, block);
    FOR_OPERATIONS (op, block)
      BACKEND_HEARS(created, op);
  }
  BACKEND_HEARS(blocksChanged, mlirRegionGetParentOperation(region));
}

IntList labCloneRegion(MlirRegion source, MlirRegion region, OptionalBlock before, ValueList values,
                       BlockList blocks) {
  const char *action = "clone a region";
  MlirOperation owner = mlirRegionGetParentOperation(region);
  MlirCloneMapping mapping = beginListing(values, blocks);
  if (!checkMayChangeBlocks(owner, action) || !mlirRegionGetFirstBlock(source).ptr)
    return RESULT_LIST(IntList);

  MlirOperation holder = createHolder();
  mlirRegionCloneWithMapping(source, mlirOperationGetRegion(holder, 0), &mapping);
  if (checkDepth(owner, heightOf(holder), action) && checkHeldBlocks(holder, owner))
    insertHeldBlocks(holder, region, before);
  mlirOperationDestroy(holder);
  finishChange();
  return RESULT_LIST(IntList);
}
