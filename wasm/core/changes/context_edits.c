// Changes to the context and to its set of modules, which cannot be undone.

#include "core/boundary/exports.h"
#include "core/changes/access.h"
#include "core/changes/backend.h"
#include "core/ir/context.h"
#include "core/ir/validity.h"
#include "core/modules/modules.h"

void labContextCheckMayChange(MlirStringRef action) {
  // A string from JavaScript is followed by a NUL.
  checkContextMayChange(action.data);
}

void labContextSetAllowUnregisteredDialects(bool allow) {
  if (!checkContextMayChange("set allowUnregisteredDialects"))
    return;
  mlirContextSetAllowUnregisteredDialects(theContext, allow);
  forgetValidity();
}

void labModuleDestroy(MlirOperation module) {
  if (checkNoRewriteRuns("dispose of a module") && checkNoPassRunsIn(module, "dispose of a module"))
    disposeOfModule(module);
}
