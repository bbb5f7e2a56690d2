// Calling the JavaScript that stands for a dialect's C++. A hook that fails leaves an error
// pending, and upstream gets the answer that lets it do least, until the export returns.

#ifndef MLIR_LAB_CORE_DEFINITIONS_HOOKS_H
#define MLIR_LAB_CORE_DEFINITIONS_HOOKS_H

#include "core/boundary/diagnostics.h"
#include "core/changes/host_calls.h"

typedef struct Hook {
  /// 0 if there is none.
  CallbackId callback;
  /// As in "the fold hook of 'toy.add'".
  MlirStringRef name;
} Hook;

/// It lives in the frame of whoever makes the call.
typedef struct HookCall {
  const Hook *hook;
  /// Where a failure is reported.
  MlirLocation place;
  /// A hook reads only, unless the caller has a backend that says what it may change.
  bool mayBuild;
  /// For the exports that serve this kind of hook.
  void *detail;

  VECTOR(MlirPDLValue) results;
  bool gaveList;
  /// Why it said no.
  Text reason;

  const void *subject;
  SuspendedResults outerResults;
  SuspendedDiagnostics outerDiagnostics;
  struct HookCall *outer;
} HookCall;

/// The innermost, or null.
extern HookCall *hookCall;

/// HostFailed has been reported. Follow it with `releaseHookCall`.
HostAnswer callHook(HookCall *call, const MlirPDLValue *arguments, size_t count);
void releaseHookCall(const HookCall *call);

/// For a hook that gives no results. Its `reason` may be null.
HostAnswer askHook(const Hook *hook, MlirLocation place, const MlirPDLValue *arguments,
                   size_t count, Text *reason);

/// Whether `hook` is running already, with `subject` as its first argument.
bool hookIsRunningOn(const Hook *hook, const void *subject);

/// Reports that the hook did what `format` says, and returns false.
bool blameHook(const Hook *hook, MlirLocation place, const char *format, ...);

/// In between, an export carries on the work that called the hook: what it reports and prints
/// belongs to that work, and JavaScript hears nothing of it.
void beginOuterWork(HookCall *call);
void endOuterWork(HookCall *call);

/// The number that a hook gave as result `index`, or -1.
int64_t numberFrom(const HookCall *call, size_t index);

static inline MlirPDLValue opArgument(MlirOperation op) {
  return (MlirPDLValue){.kind = MlirPDLValueOperation, .op = op};
}
static inline MlirPDLValue attributeArgument(MlirAttribute attribute) {
  return (MlirPDLValue){.kind = MlirPDLValueAttribute, .attribute = attribute};
}
MlirPDLValue numberArgument(int64_t number);

/// A TypeAttr is passed as its type.
MlirPDLValue instanceArgument(MlirAttribute instance);

#endif
