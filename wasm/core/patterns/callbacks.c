#include "core/patterns/callbacks.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/handles.h"
#include "core/changes/session.h"
#include "core/exports.h"
#include "core/ir/activity.h"
#include "core/ir/pdl_values.h"
#include "core/modules/modules.h"
#include "core/patterns/match_log.h"

static struct Awaited {
  const int32_t *kinds;
  MlirPDLValue *results;
  size_t count;
} awaited;

static Text failure;
static Text matchFailure;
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
    else
      PUSH(words, (uintptr_t)element);
  }
}

static HostAnswer invoke(CallbackId callback, const Call *call, MlirPDLValue *results) {
  words.count = 0;
  for (size_t i = 0; i < call->numArguments; ++i)
    encode(call->arguments[i]);
  struct Awaited outer = awaited;
  awaited = (struct Awaited){call->resultKinds, results, 0};

  MlirLocation site = session.site;
  session.site = NO_LOCATION;
  activityBeginJavaScript();
  HostAnswer answer =
      hostInvoke(callback, words.data, words.count, call->resultKinds, call->numResults);
  activityEnd();
  session.site = site;
  awaited = outer;
  return answer;
}

HostAnswer callFunction(const Call *call, MlirPDLValue *results) {
  const Function *function = call->function;
  const Pattern *rewriting = session.pattern;
  session.pattern = function->isConstraint ? NULL : rewriting;
  matchFailure.count = 0;
  matchLogCall(call);
  HostAnswer answer = invoke(function->callback, call, results);
  matchLogAnswer(call, answer == HostSaidYes, results);
  session.pattern = rewriting;

  if (answer == HostFailed && !call->isSpeculative) {
    if (function->isConstraint)
      reportError(CODE_WITH("function-failed", {"function", mlirIdentifierStr(function->name)}),
                  call->site, "constraint '%S' %S", mlirIdentifierStr(function->name),
                  textRef(&failure));
    else
      reportError(CODE_WITH("function-failed", {"function", mlirIdentifierStr(function->name)}),
                  call->site, "rewrite function '%S' of pattern '%S' %S",
                  mlirIdentifierStr(function->name), mlirIdentifierStr(rewriting->name),
                  textRef(&failure));
    reportNote(placeOf(session.candidate), "while %s this %O",
               function->isConstraint ? "matching" : "rewriting", session.candidate);
  }
  return answer;
}

HostAnswer callPattern(const Pattern *pattern, MlirOperation op) {
  MlirPDLValue root = {.kind = MlirPDLValueOperation, .op = op};
  matchFailure.count = 0;
  HostAnswer answer =
      invoke(pattern->callback, &(Call){.arguments = &root, .numArguments = 1}, NULL);
  if (answer == HostFailed)
    reportError(CODE_WITH("pattern-failed", {"pattern", mlirIdentifierStr(pattern->name)}),
                placeOf(op), "pattern '%S', on this %O, %S", mlirIdentifierStr(pattern->name), op,
                textRef(&failure));
  return answer;
}

HostAnswer callFromUpstream(Access access, CallbackId callback, const MlirPDLValue *arguments,
                            size_t numArguments) {
  SuspendedResults results = resultsSuspend();
  SuspendedDiagnostics diagnostics = diagnosticsSuspend();
  accessBegin(&access);
  HostAnswer answer =
      invoke(callback, &(Call){.arguments = arguments, .numArguments = numArguments}, NULL);
  accessEnd(&access);
  diagnosticsResume(diagnostics);
  resultsResume(results);
  // JavaScript may have verified IR that upstream will now go on changing.
  forgetValidity();
  return answer;
}

MlirStringRef lastFailure(void) { return textRef(&failure); }

MlirStringRef lastMatchFailure(void) { return textRef(&matchFailure); }

void labCallbackFail(MlirStringRef reason) {
  failure.count = 0;
  textAppend(reason, &failure);
}

void labCallbackNoteMatchFailure(MlirStringRef reason) {
  matchFailure.count = 0;
  textAppend(reason, &matchFailure);
}

MlirOperation labCallbackGetRoot(void) { return session.candidate; }

static void addResult(const void *elements, size_t count) {
  MlirPDLValueKind kind = (MlirPDLValueKind)awaited.kinds[awaited.count];
  awaited.results[awaited.count++] =
      pdlIsRange(kind) ? pdlRange(kind, elements, count)
                       : (MlirPDLValue){.kind = kind, .ptr = *(const void *const *)elements};
}

static void checkSameModule(MlirOperation op) {
  if (topOf(op).ptr != topOf(session.root).ptr)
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
