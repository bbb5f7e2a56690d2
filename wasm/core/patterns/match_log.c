#include "core/patterns/match_log.h"

#include "core/boundary/diagnostics.h"
#include "core/patterns/attempt.h"
#include "core/patterns/matcher.h"
#include "core/patterns/pattern_module.h"
#include "core/support/map.h"
#include "core/trace/nodes.h"
#include "core/trace/stable_names.h"
#include "core/trace/trace.h"

typedef struct LoggedCall {
  const Function *function;
  /// The pattern whose rewrite made the call; null for a constraint.
  const Pattern *caller;
  size_t start;
  size_t end;
} LoggedCall;

static Tape callTape;
static VECTOR(LoggedCall) calls;
static VECTOR(const Pattern *) matched;

void matchLogReset(void) { callTape.count = calls.count = matched.count = 0; }

static void appendStableName(Text *text, MlirValue value) {
  textAppend(stableValueName(value, true), text);
}

/// Types and attributes never change, and are slow to print.
static void tapeDescription(Tape *tape, MlirPDLValue value) {
  static Map printed;
  static Text description;
  bool isLasting =
      value.ptr && (value.kind == MlirPDLValueType || value.kind == MlirPDLValueAttribute);
  if (value.ptr && value.kind == MlirPDLValueOperation) {
    tapeName(tape, mlirOperationGetName(value.op));
    return;
  }
  if (value.ptr && value.kind == MlirPDLValueValue) {
    tapeName(tape, stableValueIdentifier(value.value));
    return;
  }
  uint32_t known = isLasting ? mapGet(&printed, pointerKey(value.ptr)) : 0;
  if (!known) {
    description.count = 0;
    pdlDescribe(&description, value, appendStableName);
    known = (uintptr_t)identifier(textRef(&description)).ptr;
    if (isLasting)
      mapSet(&printed, pointerKey(value.ptr), known);
  }
  tapeName(tape, (MlirIdentifier){(void *)(uintptr_t)known});
}

static void tapeValues(const MlirPDLValue *values, size_t count) {
  tapeNumber(&callTape, count);
  for (size_t i = 0; i < count; ++i)
    tapeDescription(&callTape, values[i]);
}

void matchLogCall(const Call *call) {
  if (!traceIsActive())
    return;
  PUSH(calls, (LoggedCall){call->function, call->function->isConstraint ? NULL : attempt->applying,
                           callTape.count, 0});
  tapeNumber(&callTape, call->function->isConstraint);
  tapeName(&callTape, call->function->name);
  tapeValues(call->arguments, call->numArguments);
}

void matchLogAnswer(const Call *call, bool succeeded, const MlirPDLValue *results) {
  if (!traceIsActive())
    return;
  tapeValues(results, succeeded ? call->numResults : 0);
  tapeNumber(&callTape, succeeded);
  calls.data[calls.count - 1].end = callTape.count;
}

void matchLogMatched(const Pattern *pattern) {
  if (!traceIsActive() && !pattern->rank)
    return;
  FOR_EACH (known, matched)
    if (*known == pattern)
      return;
  PUSH(matched, pattern);
}

bool matchLogIsOutranked(const Pattern *pattern) {
  for (size_t i = 0; pattern->rank && !attempt->onTrial && i < matched.count; ++i) {
    const Pattern *other = matched.data[i];
    if (other && other->rank && other->rank < pattern->rank && other->benefit == pattern->benefit)
      return true;
  }
  return false;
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
      .pattern = pattern, .root = attempt->candidate, .loopOps = loopOps, .numLoopOps = numLoopOps};
  matchRun(&match);
  Tape *tape = traceMatchOfStep();
  tapePatternPlace(tape, pattern->location);
  size_t list = tapeBeginList(tape);
  for (int i = 0; i < pattern->plan.numBindings; ++i) {
    Binding binding = matchBinding(&match, i);
    if (!binding.value.ptr)
      continue;
    tapeCountItem(tape, list);
    tapeNumber(tape, binding.value.kind);
    tapeDescription(tape, binding.value);
    tapePatternPlace(tape, binding.handleAt);
    tapeOperation(tape, binding.op.ptr ? nodeOfOperation(binding.op) : 0);
  }
  matchEnd(&match);
}

static bool belongsTo(const LoggedCall *call, const Pattern *pattern) {
  for (int i = 0; !call->caller && i < pattern->plan.numChecks; ++i) {
    MlirOperation constraint = pattern->plan.checks[i].constraint;
    if (constraint.ptr && calledFunction(pattern->set, constraint) == call->function)
      return true;
  }
  return call->caller == pattern;
}

void matchLogAddToStep(const Pattern *winner) {
  if (!traceIsActive())
    return;
  Tape *tape = traceMatchOfStep();
  if (winner->callback) {
    tapePatternPlace(tape, NO_LOCATION);
    tapeBeginList(tape);
  }
  size_t list = tapeBeginList(tape);
  FOR_EACH (call, calls) {
    if (!belongsTo(call, winner))
      continue;
    tapeCountItem(tape, list);
    for (size_t i = call->start; i < call->end; ++i)
      tapeNumber(tape, callTape.data[i]);
  }
  list = tapeBeginList(tape);
  FOR_EACH (loser, matched) {
    if (!*loser || *loser == winner)
      continue;
    tapeCountItem(tape, list);
    tapeName(tape, (*loser)->name);
    tapeNumber(tape, (*loser)->benefit);
  }
}
