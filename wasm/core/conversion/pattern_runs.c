#include "core/conversion/pattern_runs.h"

#include "core/boundary/diagnostics.h"
#include "core/conversion/change_log.h"
#include "core/conversion/converters.h"
#include "core/conversion/legalization.h"
#include "core/patterns/match_log.h"
#include "core/patterns/pattern_steps.h"
#include "core/patterns/reasons.h"

static void begin(const Pattern *pattern) {
  TreeNode *node = treeAt(openAttempt()->node);
  Author *author = authorAt(conversion->author);
  node->subject = (Subject){pattern->name, pattern->location, {NULL}};
  node->pattern = author->pattern = pattern;
  author->name = pattern->name;
  conversion->licence = pattern->isConversion && pattern->callback ? OnlyRewriterMay : AnyoneMay;
  mlirConversionRewriterSetTypeConverter(conversion->rewriter,
                                         converterFor(pattern->typeConverter));
}

/// The casts that come with converted operands are the driver's doing.
static bool hasChanged(void) {
  for (size_t i = openAttempt()->firstChange; i < changeCount(); ++i)
    if (changeAt(i)->kind != MlirConversionCreateCast)
      return true;
  return false;
}

static bool hasConverted(MlirOperation root) {
  for (size_t i = changeCount(); i-- > openAttempt()->firstChange;) {
    const Change *change = changeAt(i);
    if (change->op.ptr == root.ptr && (change->kind == MlirConversionReplaceOperation ||
                                       change->kind == MlirConversionModifyOperation))
      return true;
  }
  return false;
}

static void reportThrown(const Pattern *pattern, MlirOperation op) {
  const Author *author = authorAt(conversion->author);
  Text text = {0};
  if (author->staleType.ptr)
    textFormat(&text, "%T", author->staleType);
  PUSH(text, '\0');
  // A failure that names the old type comes of the old operand.
  if (author->staleType.ptr && stringContains(lastFailure(), text.data)) {
    text.count = 0;
    describeStaleUse(&text, author);
    reportError(CODE_WITH("old-operand", {"pattern", mlirIdentifierStr(pattern->name)}),
                placeOf(op), "%S", textRef(&text));
    reportNote(NO_LOCATION, "on this %O, it %S", op, lastFailure());
  } else {
    reportPatternFailure(pattern, op);
  }
  const TreeNode *node = treeAt(openAttempt()->node);
  if (node->outcome == OutcomeUnconvertible)
    reportNote(NO_LOCATION, "the type %T has no conversion, so the type converter gave null for it",
               node->type);
  free(text.data);
}

static HostAnswer runCallback(const Pattern *pattern, MlirOperation op) {
  static VECTOR(MlirValue) operands;
  operands.count = 0;
  if (pattern->isConversion)
    FOR_OPERANDS (operand, op) {
      MlirValue present = mlirConversionRewriterRemap(conversion->rewriter, operand);
      if (!present.ptr)
        return errorIsPending() ? HostFailed : HostSaidNo;
      PUSH(operands, present);
    }
  HostAnswer answer = callPattern(pattern, op, (ValueList){operands.data, operands.count});
  if (answer == HostFailed)
    reportThrown(pattern, op);
  TreeNode *node = treeAt(openAttempt()->node);
  if (answer == HostSaidNo && (lastMatchFailure().length > 0 || node->reason.count == 0)) {
    node->reason.count = 0;
    textAppend(lastMatchFailure().length > 0 ? lastMatchFailure()
                                             : stringRef("its function returned false"),
               &node->reason);
  }
  return holdToAnswer(pattern, op, answer, hasChanged());
}

static void declined(const Call *call) {
  TreeNode *node = treeAt(openAttempt()->node);
  node->reasonPlace = call->site;
  if (node->outcome == OutcomeUnconvertible)
    return;
  Reason reason = {.sentence = node->reason};
  describeRefusal(&reason, call);
  node->reason = reason.sentence;
}

static void reportRootLeft(const Pattern *pattern, MlirOperation root) {
  reportError(CODE_WITH("root-not-converted", {"pattern", mlirIdentifierStr(pattern->name)}),
              placeOf(root),
              "pattern '%S' leaves its root, this %O, as it is; a pattern of a conversion must "
              "replace its root, erase it, or modify it in place",
              mlirIdentifierStr(pattern->name), root);
  if (pattern->location.ptr)
    reportNote(pattern->location, "the pattern is here");
}

static bool end(const Pattern *pattern, HostAnswer answer) {
  const Author *author = authorAt(conversion->author);
  conversion->licence = AnyoneMay;
  mlirConversionRewriterSetTypeConverter(conversion->rewriter, (MlirTypeConverter){NULL});
  if (answer == HostSaidYes && !hasConverted(attempt->candidate))
    reportRootLeft(pattern, attempt->candidate);
  if (answer == HostFailed && !pattern->callback && author->staleType.ptr) {
    Text text = {0};
    describeStaleUse(&text, author);
    reportNote(NO_LOCATION, "%S", textRef(&text));
    free(text.data);
  }
  if (answer != HostSaidYes || errorIsPending()) {
    matchLogDropPattern(pattern);
    return false;
  }
  matchLogAddToStep(pattern);
  return true;
}

const Stepping conversionStepping = {begin, runCallback, declined, end};
