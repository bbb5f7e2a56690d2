// Stands before and behind every one of upstream's folders.

#include "core/guards/hazards.h"
#include "core/guards/unreadable.h"
#include "core/ir/activity.h"
#include "llvm/fold_hooks.h"

bool mlirHookFoldBegins(MlirOperation op, const MlirAttribute *constants, size_t count) {
  if (hazardousToFold(op, count == (size_t)mlirOperationGetNumOperands(op) ? constants : NULL))
    return false;
  activityBegin("the folder of", op);
  return true;
}

bool mlirHookFoldGave(MlirOperation op, size_t result, MlirAttribute constant, MlirValue value) {
  if (result >= (size_t)mlirOperationGetNumResults(op))
    return false;
  MlirValue replaced = mlirOperationGetResult(op, result);
  if (value.ptr)
    return value.ptr != replaced.ptr &&
           mlirValueGetType(value).ptr == mlirValueGetType(replaced).ptr;
  return constant.ptr && !attributeIsUnreadable(constant);
}

void mlirHookFoldEnded(void) { activityEnd(); }
