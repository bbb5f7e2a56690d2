#include "core/ir/outside_users.h"

#include "core/ir/navigation.h"

typedef struct Search {
  /// The op or the block whose own uses do not count.
  const void *within;
  MlirOperation found;
} Search;

static void considerUser(MlirOperation user, void *userData) {
  Search *search = userData;
  for (MlirOperation op = user; op.ptr; op = mlirOperationGetParentOperation(op))
    if (op.ptr == search->within || mlirOperationGetBlock(op).ptr == search->within)
      return;
  search->found = user;
}

static void searchValue(MlirValue value, Search *search) {
  FOR_USES (use, value) {
    if (search->found.ptr)
      return;
    considerUser(mlirOpOperandGetOwner(use), search);
  }
}

static void searchOperation(MlirOperation op, bool withResults, Search *search);

static void searchBlock(MlirBlock block, Search *search) {
  mlirBlockForEachUser(block, considerUser, search);
  FOR_ARGUMENTS (argument, block)
    searchValue(argument, search);
  FOR_OPERATIONS (op, block)
    searchOperation(op, true, search);
}

static void searchOperation(MlirOperation op, bool withResults, Search *search) {
  if (withResults)
    FOR_RESULTS (result, op)
      searchValue(result, search);
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region)
      searchBlock(block, search);
}

MlirOperation findUserOfOperation(MlirOperation op, bool withResults) {
  Search search = {.within = op.ptr};
  searchOperation(op, withResults, &search);
  return search.found;
}

MlirOperation findUserOfBlock(MlirBlock block) {
  Search search = {.within = block.ptr};
  searchBlock(block, &search);
  return search.found;
}

static MlirWalkResult findUseOfOutside(MlirOperation user, void *userData) {
  Search *search = userData;
  MlirOperation within = {(void *)search->within};
  FOR_OPERANDS (operand, user)
    if (!isAncestor(within, ownerOfValue(operand)))
      search->found = user;
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(user); ++i)
    if (!isAncestor(within, mlirBlockGetParentOperation(mlirOperationGetSuccessor(user, i))))
      search->found = user;
  return search->found.ptr ? MlirWalkResultInterrupt : MlirWalkResultAdvance;
}

bool isSelfContained(MlirOperation op) {
  Search search = {.within = op.ptr};
  mlirOperationWalk(op, findUseOfOutside, &search, MlirWalkPreOrder);
  return !search.found.ptr && !findUserOfOperation(op, true).ptr;
}
