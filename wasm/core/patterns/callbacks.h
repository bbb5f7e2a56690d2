// The trampoline through which patterns, passes and interface models call JavaScript.

#ifndef MLIR_LAB_CORE_PATTERNS_CALLBACKS_H
#define MLIR_LAB_CORE_PATTERNS_CALLBACKS_H

#include "capi/Rewrite.h"
#include "core/boundary/host.h"
#include "core/changes/access.h"
#include "core/patterns/pattern_set.h"

typedef struct Call {
  const Function *function;
  MlirLocation site;
  const MlirPDLValue *arguments;
  size_t numArguments;
  const int32_t *resultKinds;
  size_t numResults;
  /// Whether a failure goes unreported, as the call is only made to find out what might have been.
  bool isSpeculative;
} Call;

/// Calls a constraint or a rewrite function. HostFailed has been reported.
HostAnswer callFunction(const Call *call, MlirPDLValue *results);

/// Calls the function of a JavaScript pattern on `op`. HostFailed has been reported.
HostAnswer callPattern(const Pattern *pattern, MlirOperation op);

/// Calls JavaScript, under `access`, from the midst of any work. HostFailed has not been reported.
HostAnswer callFromUpstream(Access access, CallbackId callback, const MlirPDLValue *arguments,
                            size_t numArguments);

/// Returns how the last callback failed, in words that complete "function 'f' ...".
MlirStringRef lastFailure(void);

/// Returns the reason that the last pattern or function gave for saying no; it may be empty.
MlirStringRef lastMatchFailure(void);

#endif
