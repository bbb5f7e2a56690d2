#include "core/dialects/workbench.h"

#include "core/changes/backend.h"
#include "core/changes/inspectable.h"
#include "core/changes/journal.h"
#include "core/changes/listener.h"
#include "core/changes/refusals.h"
#include "core/ir/navigation.h"

/// That of the running hook.
static MlirOperation present;

static bool checkOnWorkbench(MlirOperation owner, const char *action) {
  return (owner.ptr && isAncestor(present, owner)) ||
         refuseChange(CODE("out-of-scope"), owner,
                      "cannot %s here: this hook may only create an op with its builder", action);
}

static const Backend workbenchBackend = {.work = "a hook builds an op",
                                         .checkMayChangeInside = checkOnWorkbench,
                                         .checkOutcome = checkSafeToInspect};

MlirOperation workbenchCreate(MlirLocation location) {
  return mlirModuleGetOperation(mlirModuleCreateEmpty(location));
}

MlirPDLValue workbenchAddStandIn(MlirOperation workbench, MlirValue input) {
  return (MlirPDLValue){.kind = MlirPDLValueValue,
                        .value = mlirBlockAddArgument(bodyOf(workbench), mlirValueGetType(input),
                                                      mlirOperationGetLocation(workbench))};
}

HostAnswer callOnWorkbench(HookCall *call, const MlirPDLValue *arguments, size_t count) {
  MlirOperation outerBench = present;
  present = arguments[0].op;
  const Backend *outerBackend = backendSwitch(&workbenchBackend);
  const Listener *outerListener = listener;
  listener = NULL;
  size_t journalStart = journalPosition();
  call->mayBuild = true;
  HostAnswer answer = callHook(call, arguments, count);
  journalForget(journalStart);
  listener = outerListener;
  backendSwitch(outerBackend);
  present = outerBench;
  return answer;
}
