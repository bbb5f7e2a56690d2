#include "core/trace/match_log.h"

#include "core/pdl/matcher.h"
#include "core/pdl/pattern_module.h"
#include "core/rewrite/session.h"
#include "core/trace/stable_names.h"
#include "core/trace/trace.h"

typedef struct LoggedCall {
  const Function *function;
  /// The pattern whose rewrite made the call; null for a constraint.
  const Pattern *caller;
  size_t start;
  size_t end;
} LoggedCall;

static Text callText;
static VECTOR(LoggedCall) calls;
static VECTOR(const Pattern *) matched;

void matchLogReset(void) { callText.count = calls.count = matched.count = 0; }

static void appendStableName(Text *text, MlirValue value) {
  textAppend(stableValueName(value, true), text);
}

static void appendValues(const char *field, const MlirPDLValue *values, size_t count) {
  Text description = {0};
  textFormat(&callText, ",\"%s\":[", field);
  for (size_t i = 0; i < count; ++i) {
    description.count = 0;
    pdlDescribe(&description, values[i], appendStableName);
    textSeparate(&callText);
    textFormat(&callText, "%j", textRef(&description));
  }
  textFormat(&callText, "]");
  free(description.data);
}

void matchLogCall(const Call *call) {
  if (!traceIsActive())
    return;
  PUSH(calls, (LoggedCall){call->function, session.pattern, callText.count, 0});
  textFormat(&callText, "{\"kind\":\"%s\",\"name\":%j",
             call->function->isConstraint ? "constraint" : "rewrite",
             mlirIdentifierStr(call->function->name));
  appendValues("arguments", call->arguments, call->numArguments);
}

void matchLogAnswer(const Call *call, bool succeeded, const MlirPDLValue *results) {
  if (!traceIsActive())
    return;
  appendValues("results", results, succeeded ? call->numResults : 0);
  textFormat(&callText, ",\"succeeded\":%s}", succeeded ? "true" : "false");
  calls.data[calls.count - 1].end = callText.count;
}

void matchLogMatched(const Pattern *pattern) {
  if (!traceIsActive())
    return;
  FOR_EACH (known, matched)
    if (*known == pattern)
      return;
  PUSH(matched, pattern);
}

void matchLogDropPattern(const Pattern *pattern) {
  FOR_EACH (known, matched)
    if (*known == pattern)
      *known = NULL;
}

void matchLogBindings(const Pattern *pattern, const MlirPDLValue *loopOps, size_t numLoopOps) {
  if (!traceIsActive())
    return;
  Match match = {
      .pattern = pattern, .root = session.candidate, .loopOps = loopOps, .numLoopOps = numLoopOps};
  matchRun(&match);
  textFormat(traceStepFields(), ",\"patternAt\":%l,\"bindings\":", pattern->location);
  appendBindings(traceStepFields(), &match, appendStableName, traceAppendOperation);
  matchEnd(&match);
}

static bool belongsTo(const LoggedCall *call, const Pattern *pattern) {
  for (int i = 0; !call->caller && i < pattern->plan.numChecks; ++i) {
    MlirOperation constraint = pattern->plan.checks[i].constraint;
    if (constraint.ptr && calledFunction(session.patterns, constraint) == call->function)
      return true;
  }
  return call->caller == pattern;
}

void matchLogAddToStep(const Pattern *winner) {
  if (!traceIsActive())
    return;
  Text *fields = traceStepFields();
  textFormat(fields, ",\"calls\":[");
  FOR_EACH (call, calls) {
    if (!belongsTo(call, winner))
      continue;
    textSeparate(fields);
    textAppend(mlirStringRefCreate(callText.data + call->start, call->end - call->start), fields);
  }
  textFormat(fields, "],\"alsoMatched\":[");
  FOR_EACH (loser, matched) {
    if (!*loser || *loser == winner)
      continue;
    textSeparate(fields);
    textFormat(fields, "{\"name\":%j,\"benefit\":%d}", mlirIdentifierStr((*loser)->name),
               (*loser)->benefit);
  }
  textFormat(fields, "]");
}
