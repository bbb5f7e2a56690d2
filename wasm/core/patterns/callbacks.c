#include "core/patterns/callbacks.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/steps.h"
#include "core/patterns/attempt.h"
#include "core/patterns/match_log.h"

static Text matchFailure;

HostAnswer callFunction(const Call *call, MlirPDLValue *results) {
  const Function *function = call->function;
  bool wasWritable = rewrite->isWritable;
  rewrite->isWritable = wasWritable && !function->isConstraint;
  matchFailure.count = 0;
  matchLogCall(call);
  HostAnswer answer = callHost(function->callback, call->arguments, call->numArguments,
                               (IntList){call->resultKinds, call->numResults}, results);
  matchLogAnswer(call, answer == HostSaidYes, results);
  rewrite->isWritable = wasWritable;

  if (answer == HostFailed && !call->isSpeculative) {
    if (function->isConstraint)
      reportError(CODE_WITH("function-failed", {"function", mlirIdentifierStr(function->name)}),
                  call->site, "constraint '%S' %S", mlirIdentifierStr(function->name),
                  lastFailure());
    else
      reportError(CODE_WITH("function-failed", {"function", mlirIdentifierStr(function->name)}),
                  call->site, "rewrite function '%S' of pattern '%S' %S",
                  mlirIdentifierStr(function->name), mlirIdentifierStr(attempt->applying->name),
                  lastFailure());
    reportNote(placeOf(attempt->candidate), "while %s this %O",
               function->isConstraint ? "matching" : "rewriting", attempt->candidate);
  }
  return answer;
}

HostAnswer callPattern(const Pattern *pattern, MlirOperation op, ValueList operands) {
  MlirPDLValue arguments[] = {
      {.kind = MlirPDLValueOperation, .op = op},
      {.kind = MlirPDLValueValueRange, .count = operands.count, .values = operands.data}};
  matchFailure.count = 0;
  return callHost(pattern->callback, arguments, pattern->isConversion ? 2 : 1, (IntList){0}, NULL);
}

void reportPatternFailure(const Pattern *pattern, MlirOperation op) {
  reportError(CODE_WITH("pattern-failed", {"pattern", mlirIdentifierStr(pattern->name)}),
              placeOf(op), "pattern '%S', on this %O, %S", mlirIdentifierStr(pattern->name), op,
              lastFailure());
}

MlirStringRef lastMatchFailure(void) { return textRef(&matchFailure); }

void labCallbackNoteMatchFailure(MlirStringRef reason) {
  matchFailure.count = 0;
  textAppend(reason, &matchFailure);
}

MlirOperation labCallbackGetRoot(void) { return attempt ? attempt->candidate : NO_OPERATION; }
