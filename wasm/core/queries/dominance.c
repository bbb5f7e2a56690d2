// Upstream's dominance, asked afresh each time so that no change can leave an answer stale.

#include "capi/Analysis.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/navigation.h"

typedef struct Branches {
  MlirRegion region;
  MlirOperation stray;
} Branches;

static void checkBranch(MlirOperation branch, void *userData) {
  Branches *branches = userData;
  bool isInPlace =
      !mlirOperationGetNextInBlock(branch).ptr &&
      mlirBlockGetParentRegion(mlirOperationGetBlock(branch)).ptr == branches->region.ptr;
  for (intptr_t i = 0; isInPlace && i < mlirOperationGetNumSuccessors(branch); ++i)
    isInPlace =
        mlirBlockGetParentRegion(mlirOperationGetSuccessor(branch, i)).ptr == branches->region.ptr;
  if (!isInPlace)
    branches->stray = branch;
}

static bool encloses(MlirBlock block, MlirBlock inner) {
  while (inner.ptr && inner.ptr != block.ptr)
    inner = mlirOperationGetBlock(mlirBlockGetParentOperation(inner));
  return inner.ptr != NULL;
}

/// Upstream builds a tree, which takes the edges out of a block from its last op and the edges into
/// it from its uses. The two must agree.
static bool checkBranchesAround(MlirBlock one) {
  Branches branches = {mlirBlockGetParentRegion(one), NO_OPERATION};
  FOR_BLOCKS (block, branches.region) {
    mlirBlockForEachUser(block, checkBranch, &branches);
    if (mlirBlockGetLastOperation(block).ptr)
      checkBranch(mlirBlockGetLastOperation(block), &branches);
  }
  return !branches.stray.ptr ||
         reportError(
             CODE("invalid-op"), placeOf(branches.stray),
             "cannot tell what dominates what: this %O branches from the middle of a block, "
             "or to another region; mend that first",
             branches.stray);
}

static bool checkBranches(MlirBlock first, MlirBlock second) {
  return encloses(first, second) || checkBranchesAround(first);
}

bool labOperationDominates(MlirOperation first, MlirOperation second, bool properly, bool post) {
  if (first.ptr == second.ptr && !properly)
    return true;
  MlirBlock firstBlock = mlirOperationGetBlock(first);
  MlirBlock secondBlock = mlirOperationGetBlock(second);
  // Upstream cannot be asked about a top-level module. Like any op, it dominates what is inside it.
  if (!firstBlock.ptr || !secondBlock.ptr)
    return secondBlock.ptr && isAncestor(first, second);
  // It builds one even for two ops of a block, and that of post-dominance follows the uses.
  return (post ? checkBranchesAround(firstBlock) : checkBranches(firstBlock, secondBlock)) &&
         mlirOperationProperlyDominates(first, second, post);
}

bool labBlockDominates(MlirBlock first, MlirBlock second, bool properly, bool post) {
  if (first.ptr == second.ptr)
    return !properly;
  return checkBranches(first, second) && mlirBlockProperlyDominates(first, second, post);
}

bool labValueDominates(MlirValue value, MlirOperation op, bool properly) {
  MlirOperation definer = definingOperation(value);
  if (definer.ptr == op.ptr && !properly)
    return true;
  MlirBlock home = definer.ptr ? mlirOperationGetBlock(definer) : mlirBlockArgumentGetOwner(value);
  MlirBlock block = mlirOperationGetBlock(op);
  if (!mlirBlockGetParentRegion(home).ptr)
    return reportError(CODE("erased-object"), placeOf(op),
                       "cannot tell what the argument of a replaced block dominates; ask about "
                       "the adaptor's operand");
  return block.ptr && checkBranches(home, block) && mlirValueProperlyDominates(value, op);
}
