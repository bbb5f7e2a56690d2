#include "core/definitions/hooks.h"

#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/validity.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

/// Hooks that parse and print nest as regions and types do.
enum { DEEPEST_CALL = 2 * MAX_NESTING };

HookCall *hookCall;
static bool someHookFailed;

/// Ends with a NUL.
static Text lastBlame;

/// Gets past any Finding, which may drop the error.
static void reportBlame(MlirLocation place) {
  SuspendedDiagnostics suspended = diagnosticsSuspend();
  reportError(CODE("hook-failed"), place, "%s", lastBlame.data);
  diagnosticsResume(suspended);
  someHookFailed = true;
}

bool blameHook(const Hook *hook, MlirLocation place, const char *format, ...) {
  // Describing what went wrong may print, and so call hooks.
  Text blame = {0};
  textFormat(&blame, "%S ", hook->name);
  va_list arguments;
  va_start(arguments, format);
  textFormatList(&blame, format, arguments);
  va_end(arguments);
  PUSH(blame, '\0');
  free(lastBlame.data);
  lastBlame = blame;
  reportBlame(place);
  return false;
}

void beginOuterWork(HookCall *call) {
  diagnosticsResume(call->outerDiagnostics);
  resultsResume(call->outerResults);
}

void endOuterWork(HookCall *call) {
  call->outerResults = resultsSuspend();
  call->outerDiagnostics = diagnosticsSuspend();
}

HostAnswer callHook(HookCall *call, const MlirPDLValue *arguments, size_t count) {
  static int depth;
  someHookFailed = someHookFailed && errorIsPending();
  if (someHookFailed)
    return HostFailed;
  if (depth == DEEPEST_CALL) {
    blameHook(call->hook, call->place, "is nested too deeply in calls of hooks");
    return HostFailed;
  }

  call->subject = count > 0 ? arguments[0].ptr : NULL;
  call->outer = hookCall;
  hookCall = call;
  ++depth;
  Access access = {.reader = call->mayBuild ? NULL : "a hook"};
  accessBegin(&access);
  endOuterWork(call);
  HostAnswer answer = callHost(call->hook->callback, arguments, count, (IntList){0}, NULL);
  beginOuterWork(call);
  accessEnd(&access);
  --depth;
  hookCall = call->outer;
  // JavaScript may have verified IR that upstream will now go on changing.
  forgetValidity();

  // A failure that comes up through the hooks that led to it is told once, by the innermost.
  if (answer == HostFailed && lastBlame.count > 0 && stringContains(lastFailure(), lastBlame.data))
    reportBlame(call->place);
  else if (answer == HostFailed)
    blameHook(call->hook, call->place, "%S", lastFailure());
  return answer;
}

void releaseHookCall(const HookCall *call) {
  free(call->results.data);
  free(call->reason.data);
}

HostAnswer askHook(const Hook *hook, MlirLocation place, const MlirPDLValue *arguments,
                   size_t count, Text *reason) {
  HookCall call = {.hook = hook, .place = place};
  HostAnswer answer = callHook(&call, arguments, count);
  if (reason)
    textAppend(textRef(&call.reason), reason);
  releaseHookCall(&call);
  return answer;
}

bool hookIsRunningOn(const Hook *hook, const void *subject) {
  for (const HookCall *call = hookCall; call; call = call->outer)
    if (call->hook->callback == hook->callback && call->subject == subject)
      return true;
  return false;
}

MlirPDLValue numberArgument(int64_t number) {
  return attributeArgument(mlirIntegerAttrGet(mlirIndexTypeGet(theContext), number));
}

MlirPDLValue instanceArgument(MlirAttribute instance) {
  if (!mlirAttributeIsAType(instance))
    return attributeArgument(instance);
  return (MlirPDLValue){.kind = MlirPDLValueType, .type = mlirTypeAttrGetValue(instance)};
}

int64_t numberFrom(const HookCall *call, size_t index) {
  return index < call->results.count
             ? mlirIntegerAttrGetValueInt(call->results.data[index].attribute)
             : -1;
}

void labHookReturnAttribute(MlirAttribute attribute) {
  PUSH(hookCall->results, attributeArgument(attribute));
}

void labHookReturnType(MlirType type) {
  PUSH(hookCall->results, (MlirPDLValue){.kind = MlirPDLValueType, .type = type});
}

void labHookReturnValue(MlirValue value) {
  PUSH(hookCall->results, (MlirPDLValue){.kind = MlirPDLValueValue, .value = value});
}

void labHookReturnNumber(double number) {
  PUSH(hookCall->results, numberArgument((int64_t)number));
}

void labHookReturnList(void) { hookCall->gaveList = true; }

void labHookReturnReason(MlirStringRef reason) { textAppend(reason, &hookCall->reason); }
