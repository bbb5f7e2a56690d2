// Upstream is in the midst of a change when it asks a hook for ops. So the hook builds in a module
// of its own, on stand-ins for its inputs, and what it has made is then checked and moved.

#ifndef MLIR_LAB_CORE_DIALECTS_WORKBENCH_H
#define MLIR_LAB_CORE_DIALECTS_WORKBENCH_H

#include "core/definitions/hooks.h"

/// The caller destroys it.
MlirOperation workbenchCreate(MlirLocation location);

/// Returns a new argument of the workbench's block.
MlirPDLValue workbenchAddStandIn(MlirOperation workbench, MlirValue input);

/// As `callHook`. The first argument is the workbench.
HostAnswer callOnWorkbench(HookCall *call, const MlirPDLValue *arguments, size_t count);

#endif
