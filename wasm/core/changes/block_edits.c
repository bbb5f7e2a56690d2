// The checked rewriter's changes to blocks and regions.

#include "core/changes/block_edits.h"

#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/changes/checked_rewriter.h"
#include "core/changes/graveyard.h"
#include "core/changes/journal.h"
#include "core/changes/listener.h"
#include "core/changes/refusals.h"
#include "core/ir/outside_users.h"

#define NO_BLOCK ((MlirBlock){NULL})

/// A module has exactly one block, and `Module.body` relies on it.
bool checkMayChangeBlocks(MlirOperation owner, const char *action) {
  if (!checkMayChangeInside(owner, action))
    return false;
  return mlirOperationGetParentOperation(owner).ptr ||
         refuseChange(CODE("top-level-module"), owner,
                      "cannot %s in a top-level module, which has exactly one", action);
}

MlirBlock labCreateBlock(MlirRegion region, OptionalBlock before, TypeList argumentTypes,
                         MlirLocation location) {
  MlirOperation owner = mlirRegionGetParentOperation(region);
  if (!checkMayChangeBlocks(owner, "create a block"))
    return NO_BLOCK;
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  FOR_EACH (type, argumentTypes)
    mlirBlockAddArgument(block, *type, location);
  mlirRegionInsertOwnedBlockBefore(region, before, block);
  if (!backend->deferral)
    journalRecordNewBlock(block);
  BACKEND_HEARS(blockArrived, block, (MlirRegion){NULL}, NO_BLOCK);
  LISTENER_HEARS(blockChanged, block);
  BACKEND_HEARS(blocksChanged, owner);
  finishChange();
  return block;
}

static void buryBlock(MlirBlock block) {
  MlirOperation owner = mlirBlockGetParentOperation(block);
  for (MlirOperation op = mlirBlockGetLastOperation(block); op.ptr;
       op = mlirBlockGetLastOperation(block))
    buryOperation(op);
  LISTENER_HEARS(blockChanged, block);
  journalMoveBlock(block, graveyardRegion(), NO_BLOCK);
  BACKEND_HEARS(blocksChanged, owner);
}

static bool blockEncloses(MlirBlock block, MlirOperation op) {
  while (op.ptr && mlirOperationGetBlock(op).ptr != block.ptr)
    op = mlirOperationGetParentOperation(op);
  return op.ptr != NULL;
}

typedef struct BranchSearch {
  MlirBlock to;
  MlirOperation found;
} BranchSearch;

static void considerBranch(MlirOperation branch, void *userData) {
  BranchSearch *search = userData;
  if ((!backend->deferral || !backend->deferral->hasReplaced(branch)) &&
      (!search->found.ptr || !blockEncloses(search->to, branch)))
    search->found = branch;
}

/// Returns a branch from another block if there is one, and else one from `block` itself, or null.
static MlirOperation findBranchTo(MlirBlock block) {
  BranchSearch search = {.to = block};
  mlirBlockForEachUser(block, considerBranch, &search);
  return search.found;
}

void labEraseBlock(MlirBlock block) {
  if (!checkMayChangeBlocks(mlirBlockGetParentOperation(block), "erase a block"))
    return;
  MlirOperation user = backend->deferral ? findBranchTo(block) : findUserOfBlock(block);
  if (user.ptr && !blockEncloses(block, user))
    refuseChange(CODE("still-used"), user, "cannot erase a block that %O%L still uses", user,
                 mlirOperationGetLocation(user));
  else if (backend->deferral)
    backend->deferral->eraseBlock(block);
  else
    buryBlock(block);
  finishChange();
}

/// Checks that the contents of `block` may go into a region of `owner`.
static bool checkMayMoveInto(MlirBlock block, MlirOperation owner, const char *action) {
  MlirOperation source = mlirBlockGetParentOperation(block);
  if (!checkMayChangeBlocks(source, action) || !checkMayChangeInside(owner, action))
    return false;
  if (blockEncloses(block, owner))
    return refuseChange(CODE("into-itself"), owner, "cannot %s into itself", action);
  if (topOf(source).ptr != topOf(owner).ptr)
    return refuseChange(CODE("other-module"), owner, "cannot %s into another module", action);
  return depthOf(owner) <= depthOf(source) || checkDepth(owner, heightOf(source), action);
}

static void moveBlock(MlirBlock block, MlirRegion region, MlirBlock before) {
  MlirOperation source = mlirBlockGetParentOperation(block);
  MlirRegion from = mlirBlockGetParentRegion(block);
  MlirBlock wasBefore = mlirBlockGetNextInRegion(block);
  LISTENER_HEARS(blockChanged, block);
  journalMoveBlock(block, region, before);
  BACKEND_HEARS(blockArrived, block, from, wasBefore);
  LISTENER_HEARS(blockChanged, block);
  BACKEND_HEARS(blocksChanged, source);
  BACKEND_HEARS(blocksChanged, mlirRegionGetParentOperation(region));
  FOR_OPERATIONS (op, block)
    LISTENER_HEARS(touched, op);
}

void labInlineRegion(MlirRegion source, MlirRegion region, OptionalBlock before) {
  MlirOperation owner = mlirRegionGetParentOperation(region);
  const char *action = "inline a region";
  if (source.ptr == region.ptr) {
    refuseChange(CODE("into-itself"), owner, "cannot %s into itself", action);
    return;
  }
  if (!checkMayChangeBlocks(owner, action))
    return;
  FOR_BLOCKS (block, source)
    if (!checkMayMoveInto(block, owner, action))
      return;
  while (mlirRegionGetFirstBlock(source).ptr)
    moveBlock(mlirRegionGetFirstBlock(source), region, before);
  finishChange();
}

void labMoveBlock(MlirBlock block, MlirRegion region) {
  MlirOperation owner = mlirRegionGetParentOperation(region);
  const char *action = "move a block";
  if (checkMayChangeBlocks(owner, action) && checkMayMoveInto(block, owner, action))
    moveBlock(block, region, NO_BLOCK);
  finishChange();
}

static bool checkInlining(MlirBlock source, MlirBlock block, ValueList values) {
  MlirOperation owner = mlirBlockGetParentOperation(block);
  MlirOperation branch = findBranchTo(source);
  if (!checkMayMoveInto(source, owner, "inline a block"))
    return false;
  if (source.ptr == block.ptr)
    return refuseChange(CODE("into-itself"), owner, "cannot inline a block into itself");
  if (branch.ptr)
    return refuseChange(CODE("still-used"), branch,
                        "cannot inline a block to which %O%L still branches", branch,
                        mlirOperationGetLocation(branch));
  if (values.count != (size_t)mlirBlockGetNumArguments(source))
    return refuseChange(CODE("wrong-value-count"), owner,
                        "cannot inline a block that has %n with %n for them",
                        mlirBlockGetNumArguments(source), "argument", values.count, "value");
  FOR_EACH (value, values) {
    if (!checkUsable(*value, owner))
      return false;
    if (mlirValueIsABlockArgument(*value) && mlirBlockArgumentGetOwner(*value).ptr == source.ptr)
      return refuseChange(CODE("into-itself"), owner,
                          "cannot inline a block with its own arguments as their values");
  }
  return true;
}

static void moveTail(MlirOperation first, InsertionPoint point) {
  while (first.ptr) {
    MlirOperation op = first;
    first = mlirOperationGetNextInBlock(op);
    relocateOperation(op, point);
  }
}

void labInlineBlock(MlirBlock source, MlirBlock block, OptionalOperation before, ValueList values) {
  if (!checkInlining(source, block, values))
    return;
  if (backend->deferral) {
    backend->deferral->inlineBlock(source, block, before, values);
    return;
  }
  FOR_ARGUMENTS (argument, source)
    rewriterReplaceUses(argument, values.data[argumentIndex], NO_OPERATION);
  moveTail(mlirBlockGetFirstOperation(source), (InsertionPoint){block, before});
  buryBlock(source);
  finishChange();
}

MlirBlock labSplitBlock(MlirOperation first) {
  MlirBlock block = mlirOperationGetBlock(first);
  if (!checkMayChangeBlocks(mlirOperationGetParentOperation(first), "split a block"))
    return NO_BLOCK;
  MlirBlock tail = labCreateBlock(mlirBlockGetParentRegion(block), mlirBlockGetNextInRegion(block),
                                  (TypeList){0}, mlirOperationGetLocation(first));
  moveTail(first, (InsertionPoint){tail, NO_OPERATION});
  finishChange();
  return tail;
}
