#include "core/patterns/explain.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/journal.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/ir/origins.h"
#include "core/patterns/attempt.h"
#include "core/patterns/callbacks.h"
#include "core/patterns/pattern_steps.h"
#include "core/patterns/trial.h"
#include "core/trace/kept_step.h"

static MlirAsmState printerNames;

/// Between two U+0001, what JavaScript needs to show the value under its name in the source.
static void appendPrinterName(Text *text, MlirValue value) {
  if (keptStepIs(rewrite->root)) {
    textAppend(keptValueName(value), text);
    return;
  }
  textFormat(text, "\1[%l,%d,\"", originOfValue(value),
             mlirValueIsAOpResult(value) ? mlirOpResultGetResultNumber(value) : 0);
  mlirValuePrintAsOperand(value, printerNames, textAppend, text);
  textFormat(text, "\"]\1");
}

static void appendOperation(Text *json, MlirOperation op) {
  textFormat(json, "{\"name\":%j,\"at\":%l,\"until\":%l}", nameOf(op), originOfOperation(op),
             originOfNeighbour(op));
}

static void appendBindings(Text *json, Match *match) {
  Text description = {0};
  for (int i = 0; i < match->pattern->plan.numBindings; ++i) {
    Binding binding = matchBinding(match, i);
    if (!binding.value.ptr)
      continue;
    description.count = 0;
    pdlDescribe(&description, binding.value, appendPrinterName);
    textSeparate(json);
    textFormat(json, "{\"kind\":%d,\"text\":%j,\"handleAt\":%l", binding.value.kind,
               textRef(&description), binding.handleAt);
    if (binding.op.ptr) {
      textFormat(json, ",\"op\":");
      appendOperation(json, binding.op);
    }
    textFormat(json, "}");
  }
  free(description.data);
}

/// The only way to ask a JavaScript pattern is to run it, and undo what it did.
static bool tryCallbackPattern(const Pattern *pattern, MlirOperation op, Reason *reason) {
  if (!patternIsRootedAt(pattern, op)) {
    textFormat(&reason->sentence, "the op is %O, the pattern asks for '%S'", op,
               mlirIdentifierStr(pattern->rootName));
    return false;
  }
  if (pattern->isConversion) {
    textFormat(&reason->sentence, "this is a conversion pattern, which runs only in a conversion; "
                                  "the tree of that says why it does or does not apply");
    return false;
  }
  beginPatternStep(pattern);
  bool matched = runCallbackPattern(pattern, op) == HostSaidYes;
  endPatternStep(HostSaidNo);
  textAppend(lastMatchFailure().length ? lastMatchFailure()
                                       : stringRef("the pattern's function returned false"),
             &reason->sentence);
  return matched;
}

void explainDecline(Text *sentence, const Pattern *pattern, MlirOperation op) {
  beginMatching(op);
  Reason reason = {.sentence = *sentence};
  if (pattern->callback) {
    tryCallbackPattern(pattern, op, &reason);
  } else {
    Match match = {
        .pattern = pattern, .root = op, .onFailure = describeFailure, .userData = &reason};
    if (matchRun(&match))
      textFormat(&reason.sentence, "it matches, but a function of its rewrite returns false");
    matchEnd(&match);
  }
  *sentence = reason.sentence;
}

static void appendAttempt(Text *json, const Pattern *pattern, MlirOperation op) {
  beginMatching(op);
  Reason reason = {.inPattern = pattern->location, .inIR = op};
  Match match = {.pattern = pattern, .root = op, .onFailure = describeFailure, .userData = &reason};
  bool matched = pattern->callback ? tryCallbackPattern(pattern, op, &reason) : matchRun(&match);

  textSeparate(json);
  textFormat(json, "{\"pattern\":%j,\"benefit\":%d,\"matched\":%s,\"bindings\":[",
             mlirIdentifierStr(pattern->name), pattern->benefit, matched ? "true" : "false");
  if (matched && !pattern->callback)
    appendBindings(json, &match);
  textFormat(json, "]");
  if (!pattern->callback)
    matchEnd(&match);

  if (matched) {
    free(reason.sentence.data);
    reason = (Reason){.inPattern = pattern->location, .inIR = op};
    if (!pattern->callback && rewriteIsDeclined(pattern, op, &reason))
      textFormat(json, ",\"declined\":true");
    else
      textFormat(&reason.sentence, "the pattern matches");
  }
  if (keptStepIs(rewrite->root))
    textFormat(json, ",\"id\":%d,\"parsedAt\":%l", keptOperation(op)->id,
               keptOperation(op)->origin);
  textFormat(json, ",\"reason\":%j,\"patternAt\":%l,\"op\":", textRef(&reason.sentence),
             reason.inPattern);
  appendOperation(json, op);
  textFormat(json, ",\"culprit\":");
  appendOperation(json, reason.inIR);
  textFormat(json, "}");
  free(reason.sentence.data);
}

Json labExplain(MlirOperation subject, PatternSet *patterns, bool explainsInsides) {
  // Callbacks use the shared result text.
  static Text json;
  // The drivers try patterns on the IR between two steps whether it is valid or not.
  if (!keptStepIs(topOf(subject)) && !checkMayRewrite(topOf(subject)))
    return stringRef("[]");
  Attempt own;
  attemptBegin(&own, topOf(subject), patterns);
  json.count = 0;
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  if (!keptStepIs(rewrite->root))
    mlirOpPrintingFlagsAssumeVerified(flags);
  printerNames = mlirAsmStateCreateForOperation(rewrite->root, flags);

  Operations ops = {0};
  if (explainsInsides)
    ops = collectOperations(subject, MlirWalkPreOrder);
  else
    PUSH(ops, subject);
  textFormat(&json, "[");
  for (size_t i = explainsInsides ? 1 : 0; i < ops.count; ++i)
    FOR_EACH (pattern, patterns->patterns)
      if (!errorIsPending() && (!explainsInsides || patternIsRootedAt(*pattern, ops.data[i])))
        appendAttempt(&json, *pattern, ops.data[i]);
  textFormat(&json, "]");

  free(ops.data);
  mlirAsmStateDestroy(printerNames);
  mlirOpPrintingFlagsDestroy(flags);
  journalCommit();
  attemptEnd();
  return textRef(&json);
}
