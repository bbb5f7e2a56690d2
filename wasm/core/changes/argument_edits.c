// Adding and erasing the arguments of a block. An argument that is erased cannot be brought back,
// so the journal cannot hold these changes; upstream's rewriters do not offer them either.

#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/changes/checked_rewriter.h"
#include "core/changes/refusals.h"
#include "core/ir/validity.h"

static bool checkMayChangeArguments(MlirBlock block) {
  const char *action = "change the arguments of a block";
  MlirOperation owner = mlirBlockGetParentOperation(block);
  if (backend->work)
    return refuseChange(CODE("not-in-a-pattern"), owner,
                        "cannot %s in a pattern; create a block with the new arguments, and move "
                        "the ops there with mergeBlocks",
                        action);
  return checkMayChangeInside(owner, action);
}

MlirValue labInsertArgument(MlirBlock block, intptr_t index, MlirType type, MlirLocation location) {
  if (!checkMayChangeArguments(block))
    return (MlirValue){NULL};
  forgetValidity();
  return mlirBlockInsertArgument(block, index, type, location);
}

void labEraseArgument(MlirValue argument) {
  MlirBlock block = mlirBlockArgumentGetOwner(argument);
  intptr_t index = mlirBlockArgumentGetArgNumber(argument);
  if (!checkMayChangeArguments(block))
    return;
  MlirOpOperand use = mlirValueGetFirstUse(argument);
  if (use.ptr) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    refuseChange(CODE("still-used"), user,
                 "cannot erase argument %d of a block: %O%L still uses it", index, user,
                 mlirOperationGetLocation(user));
    return;
  }
  forgetValidity();
  mlirBlockEraseArgument(block, (unsigned)index);
}
