// The trampoline through which patterns, passes and interface models call JavaScript.

#ifndef MLIR_LAB_CORE_CHANGES_HOST_CALLS_H
#define MLIR_LAB_CORE_CHANGES_HOST_CALLS_H

#include "capi/Rewrite.h"
#include "core/boundary/host.h"
#include "core/changes/access.h"

/// Calls JavaScript, which fills `results` with one of each kind. HostFailed has not been reported.
HostAnswer callHost(CallbackId callback, const MlirPDLValue *arguments, size_t numArguments,
                    IntList resultKinds, MlirPDLValue *results);

/// The same under `access`, from the midst of any work.
HostAnswer callFromUpstream(Access access, CallbackId callback, const MlirPDLValue *arguments,
                            size_t numArguments);

/// What the running callback was called with.
typedef struct HostRequest {
  const MlirPDLValue *arguments;
  size_t numArguments;
  IntList resultKinds;
} HostRequest;

HostRequest hostRequest(void);

/// Gives the running callback's next result. A range is copied.
void hostRequestAnswer(MlirPDLValue result);

/// Returns how the last callback failed, in words that complete "function 'f' ...".
MlirStringRef lastFailure(void);

#endif
