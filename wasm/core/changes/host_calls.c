#include "core/changes/host_calls.h"

#include "core/boundary/exports.h"
#include "core/boundary/handles.h"
#include "core/changes/refusals.h"
#include "core/changes/steps.h"
#include "core/ir/activity.h"
#include "core/ir/pdl_values.h"
#include "core/ir/validity.h"

static struct Awaited {
  HostRequest request;
  MlirPDLValue *results;
  size_t count;
} awaited;

static Text failure;
static VECTOR(uint32_t) words;

static void encode(MlirPDLValue argument) {
  bool isRange = pdlIsRange(argument.kind);
  size_t count = isRange ? argument.count : 1;
  PUSH(words, argument.kind);
  PUSH(words, count);
  for (size_t i = 0; i < count; ++i) {
    const void *element = isRange ? argument.values[i].ptr : argument.ptr;
    if (argument.kind == MlirPDLValueOperation)
      PUSH(words, handleFor(HandleOperation, element));
    else if (argument.kind == MlirPDLValueValue || argument.kind == MlirPDLValueValueRange)
      PUSH(words, handleFor(HandleValue, element));
    else if (argument.kind == MlirPDLValueAttribute && isAbsent(argument.attribute))
      PUSH(words, 0);
    else
      PUSH(words, (uintptr_t)element);
  }
}

HostAnswer callHost(CallbackId callback, const MlirPDLValue *arguments, size_t numArguments,
                    IntList resultKinds, MlirPDLValue *results) {
  words.count = 0;
  for (size_t i = 0; i < numArguments; ++i)
    encode(arguments[i]);
  struct Awaited outer = awaited;
  awaited = (struct Awaited){{arguments, numArguments, resultKinds}, results, 0};

  Site site = siteSwitch((Site){0});
  activityBeginJavaScript();
  HostAnswer answer =
      hostInvoke(callback, words.data, words.count, resultKinds.data, resultKinds.count);
  activityEnd();
  siteSwitch(site);
  awaited = outer;
  return answer;
}

HostAnswer callFromUpstream(Access access, CallbackId callback, const MlirPDLValue *arguments,
                            size_t numArguments) {
  SuspendedResults results = resultsSuspend();
  SuspendedDiagnostics diagnostics = diagnosticsSuspend();
  accessBegin(&access);
  HostAnswer answer = callHost(callback, arguments, numArguments, (IntList){0}, NULL);
  accessEnd(&access);
  diagnosticsResume(diagnostics);
  resultsResume(results);
  // JavaScript may have verified IR that upstream will now go on changing.
  forgetValidity();
  return answer;
}

MlirStringRef lastFailure(void) { return textRef(&failure); }

void labCallbackFail(MlirStringRef reason) {
  failure.count = 0;
  textAppend(reason, &failure);
}

static void addResult(const void *elements, size_t count) {
  MlirPDLValueKind kind = (MlirPDLValueKind)awaited.request.resultKinds.data[awaited.count];
  awaited.results[awaited.count++] =
      pdlIsRange(kind) ? pdlRange(kind, elements, count)
                       : (MlirPDLValue){.kind = kind, .ptr = *(const void *const *)elements};
}

HostRequest hostRequest(void) { return awaited.request; }

void hostRequestAnswer(MlirPDLValue result) {
  addResult(pdlIsRange(result.kind) ? result.ptr : (const void *)&result.ptr, result.count);
}

static void checkSameModule(MlirOperation op) {
  if (op.ptr && topOf(op).ptr != topOf(rewrite->root).ptr)
    reportError(CODE("other-module"), NO_LOCATION, "its result belongs to another module");
}

void labCallbackReturnAttribute(MlirAttribute attribute) { addResult(&attribute, 1); }
void labCallbackReturnTypes(TypeList types) { addResult(types.data, types.count); }

void labCallbackReturnOperation(MlirOperation op) {
  checkSameModule(op);
  addResult(&op, 1);
}

void labCallbackReturnValues(ValueList values) {
  FOR_EACH (value, values)
    checkSameModule(ownerOfValue(*value));
  addResult(values.data, values.count);
}
