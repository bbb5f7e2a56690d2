#include "core/evaluation/comparison.h"

#include "capi/FullEngine.h"
#include "core/data/arguments.h"
#include "core/evaluation/approximation.h"
#include "core/evaluation/arguments.h"
#include "core/evaluation/scalar_execution.h"
#include "core/ir/navigation.h"

enum { MAX_EXHAUSTIVE_WIDTH = 16, MOST_STEPS_PER_RUN = 50000, FEWEST_STEPS_PER_RUN = 1000 };

typedef struct Comparison {
  MlirOperation before;
  MlirOperation after;
  Evaluator evaluator;
  size_t stepsPerRun;
  Scalars arguments;
  Scalars expected;
  Scalars actual;
  /// Those of the input, for the last arguments.
  Liberties granted;
  Text *caveat;
  Tally tally;
  /// Why some arguments were not evaluated.
  Text obstacle;
  /// The arguments that were not evaluated may well hide a difference.
  bool isInDoubt;
  /// The last arguments are a counterexample, on which the rewritten function had this outcome.
  bool differs;
  Outcome outcome;
  bool needsMachine;
} Comparison;

static Outcome runOn(Comparison *comparison, MlirOperation function, Scalars *values,
                     size_t maxSteps) {
  values->count = 0;
  FOR_EACH (argument, comparison->arguments)
    PUSH(*values, *argument);
  return evaluate(&comparison->evaluator, function, values, maxSteps);
}

/// Counts the arguments as not evaluated. Returns the text for the reason, if that is worth giving.
static Text *giveUp(Comparison *comparison, bool castsDoubt) {
  ++comparison->tally.unevaluated;
  if (comparison->isInDoubt || (!castsDoubt && comparison->obstacle.count > 0))
    return NULL;
  comparison->isInDoubt = castsDoubt;
  comparison->obstacle.count = 0;
  return &comparison->obstacle;
}

static void noteObstacle(Comparison *comparison, Outcome outcome, const char *side,
                         bool castsDoubt) {
  comparison->needsMachine |=
      mlirEngineIsFull() && (outcome == Unsupported || outcome == Unanswered);
  Text *reason = giveUp(comparison, castsDoubt);
  MlirOperation op = comparison->evaluator.culprit;
  if (!reason)
    return;
  if (outcome == TooLong)
    textFormat(reason, "%s runs too long or recurses too deeply", side);
  else if (outcome == Unanswered || outcome == Unspecified)
    textFormat(reason, "MLIR's folder gives no dependable answer for %O in %s", op, side);
  else if (isNamed(op, "func.call"))
    textFormat(reason, "%s calls %A, which has no body", side, attributeOf(op, "callee"));
  else
    textFormat(reason, "%s has %O, which is not arithmetic on scalars" NEEDS_MACHINE, side, op);
}

/// Poison may become anything, and one NaN is as good as another.
static bool refines(const Scalars *expected, const Scalars *actual) {
  for (size_t i = 0; i < expected->count; ++i) {
    Scalar wanted = expected->data[i];
    Scalar given = actual->data[i];
    if (wanted.ptr && wanted.ptr != given.ptr &&
        !(given.ptr && mlirAttributeIsNaN(wanted) && mlirAttributeIsNaN(given)))
      return false;
  }
  return true;
}

static bool isAllPoison(const Scalars *values) {
  FOR_EACH (value, *values)
    if (value->ptr)
      return false;
  return values->count > 0;
}

/// Adds what `function` gives, as it is and with nudges, to a spread for each result.
static void spreadResults(Comparison *comparison, MlirOperation function, Spread *spreads) {
  Scalars values = {0};
  Evaluator *evaluator = &comparison->evaluator;
  for (unsigned trial = 0; trial <= NUDGING_TRIALS; ++trial) {
    evaluator->nudgingTrial = trial;
    Outcome outcome = runOn(comparison, function, &values, comparison->stepsPerRun * 4);
    for (size_t i = 0; i < comparison->expected.count; ++i)
      spreadAdd(&spreads[i], outcome == Evaluated ? values.data[i] : POISON);
  }
  evaluator->nudgingTrial = 0;
  free(values.data);
}

static bool lastBitsMayExplain(Comparison *comparison) {
  size_t count = comparison->expected.count;
  MlirOperation culprit = comparison->evaluator.culprit;
  Spread *spreads = calloc((2 * count) + 1, sizeof(Spread));
  spreadResults(comparison, comparison->before, spreads);
  spreadResults(comparison, comparison->after, spreads + count);
  bool meet = count > 0;
  for (size_t i = 0; i < count; ++i)
    meet &= spreadsMeet(&spreads[i], &spreads[count + i]);
  free(spreads);
  comparison->evaluator.culprit = culprit;
  return meet;
}

static void noteDoubt(Comparison *comparison, const char *doubt) {
  Text *reason = giveUp(comparison, true);
  if (reason)
    textFormat(reason, "%s", doubt);
}

static void noteLiberty(Comparison *comparison, Liberty added) {
  if (added.flags && comparison->caveat->count == 0)
    textFormat(comparison->caveat,
               "the rewrite adds the fast-math flag '%s' to %O, which allows results that the "
               "input does not",
               fastMathFlagName(added.flags), added.op);
}

/// The input has given its results.
static void compareWithResult(Comparison *comparison) {
  Evaluator *evaluator = &comparison->evaluator;
  uint64_t approximateCalls = evaluator->approximateCalls;
  comparison->granted.count = 0;
  FOR_EACH (liberty, evaluator->liberties)
    PUSH(comparison->granted, *liberty);

  Outcome outcome =
      runOn(comparison, comparison->after, &comparison->actual, comparison->stepsPerRun * 4);
  if (outcome != Evaluated && outcome != Undefined) {
    noteObstacle(comparison, outcome, "the result", true);
  } else if (outcome == Evaluated && refines(&comparison->expected, &comparison->actual)) {
    ++comparison->tally.compared;
    noteLiberty(comparison, firstAddedLiberty(&comparison->granted, &evaluator->liberties));
  } else if (comparison->granted.count > 0) {
    noteDoubt(comparison, "the results differ, but the input's fast-math flags may allow that");
  } else if (approximateCalls != evaluator->approximateCalls && lastBitsMayExplain(comparison)) {
    noteDoubt(comparison, "the results differ, but the last bits of a 'math' function, which "
                          "depend on the C library, may be the only cause");
  } else {
    ++comparison->tally.compared;
    comparison->differs = true;
    comparison->outcome = outcome;
  }
}

/// A few operands that stop both sides at the same op say nothing against the rewrite.
static bool resultStopsLikewise(Comparison *comparison) {
  MlirOperation culprit = comparison->evaluator.culprit;
  Outcome outcome =
      runOn(comparison, comparison->after, &comparison->actual, comparison->stepsPerRun * 4);
  bool isAlike =
      outcome == Unspecified && mlirOperationHasSameHead(culprit, comparison->evaluator.culprit);
  comparison->evaluator.culprit = culprit;
  return isAlike;
}

static void tryArguments(Comparison *comparison) {
  Outcome outcome =
      runOn(comparison, comparison->before, &comparison->expected, comparison->stepsPerRun);
  if (outcome == Undefined || (outcome == Evaluated && isAllPoison(&comparison->expected))) {
    ++comparison->tally.undefined;
  } else if (outcome == Evaluated) {
    compareWithResult(comparison);
  } else if (outcome == TooLong) {
    // Otherwise a loop up to a large argument would use up the budget of all the others.
    if (comparison->stepsPerRun > FEWEST_STEPS_PER_RUN)
      comparison->stepsPerRun /= 2;
    noteObstacle(comparison, outcome, "the input", false);
  } else {
    // The change may lie in just the part that cannot be run.
    noteObstacle(comparison, outcome, "the input",
                 outcome != Unspecified || !resultStopsLikewise(comparison));
  }
}

static void appendScalars(Text *json, const Scalars *values) {
  textFormat(json, "[");
  FOR_EACH (value, *values) {
    textSeparate(json);
    textFormat(json, "\"");
    if (value->ptr)
      mlirScalarAttrPrintValue(*value, textAppend, json);
    else
      textFormat(json, "poison");
    textFormat(json, "\"");
  }
  textFormat(json, "]");
}

static void appendCounterexample(Text *json, const Comparison *comparison) {
  textFormat(json, ",\"counterexample\":{\"parameters\":");
  writeParameters(json, comparison->before);
  textFormat(json, ",\"values\":");
  appendScalars(json, &comparison->arguments);
  textFormat(json, ",\"exactValues\":[");
  FOR_EACH (argument, comparison->arguments) {
    const Form bits = {.kind = FormPointer};
    textSeparate(json);
    textFormat(json, "\"");
    writeLeaf(json, &bits, (Cell){.bits = mlirScalarAttrGetBits(*argument)}, LiteralExact);
    textFormat(json, "\"");
  }
  textFormat(json, "]");
  textFormat(json, ",\"before\":");
  appendScalars(json, &comparison->expected);
  if (comparison->outcome == Undefined) {
    textFormat(json, ",\"undefinedAt\":%j", nameOf(comparison->evaluator.culprit));
  } else {
    textFormat(json, ",\"after\":");
    appendScalars(json, &comparison->actual);
  }
  textFormat(json, "}");
}

static bool goesOn(const Comparison *comparison, size_t budget) {
  return !comparison->differs && !comparison->needsMachine && comparison->evaluator.steps < budget;
}

static void trySample(Comparison *comparison, ArgumentSource *source, size_t budget) {
  Map tried = {0};
  for (size_t i = 0;
       goesOn(comparison, budget) && sampleArguments(source, i, &comparison->arguments); ++i) {
    // A list that comes up twice must not count twice.
    uint64_t hash = 1;
    FOR_EACH (argument, comparison->arguments)
      hash = (hash * 0x9e3779b97f4a7c15U) + pointerKey(argument->ptr);
    if (!mapGet(&tried, hash | 1U))
      tryArguments(comparison);
    mapSet(&tried, hash | 1U, 1);
  }
  mapClear(&tried);
}

/// Returns whether every list of arguments was tried. If not, the sample's tally stands.
static bool tryAllArguments(Comparison *comparison, const ArgumentSource *source, size_t budget) {
  Tally ofSample = comparison->tally;
  comparison->tally = (Tally){0};
  for (size_t i = 0; enumerateArguments(source, i, &comparison->arguments); ++i) {
    tryArguments(comparison);
    if (!goesOn(comparison, budget)) {
      comparison->tally = ofSample;
      return false;
    }
  }
  return true;
}

void writeTally(Text *json, Tally tally, bool triedAll, bool isInDoubt, MlirStringRef obstacle) {
  textFormat(json, ",\"triedAll\":%s,\"isInDoubt\":%s,\"obstacle\":%j", triedAll ? "true" : "false",
             isInDoubt ? "true" : "false", obstacle);
  textFormat(json, ",\"compared\":%d,\"undefinedInputs\":%d,\"unevaluated\":%d", tally.compared,
             tally.undefined, tally.unevaluated);
}

static void comparisonDestroy(Comparison *comparison) {
  evaluatorDestroy(&comparison->evaluator);
  free(comparison->arguments.data);
  free(comparison->expected.data);
  free(comparison->actual.data);
  free(comparison->granted.data);
  free(comparison->obstacle.data);
}

bool compareFunctions(Text *json, Text *caveat, MlirOperation before, MlirOperation after,
                      uint32_t seed, size_t budget) {
  Comparison comparison = {
      .before = before, .after = after, .caveat = caveat, .stepsPerRun = MOST_STEPS_PER_RUN};
  ArgumentSource source = argumentSourceCreate(before, after, seed);
  // The sample goes first even where all arguments follow: its counterexamples are the simplest.
  trySample(&comparison, &source, budget);
  bool triedAll = source.totalWidth <= MAX_EXHAUSTIVE_WIDTH && goesOn(&comparison, budget) &&
                  tryAllArguments(&comparison, &source, budget);
  noteLiberty(&comparison, firstSpreadLiberty(before, after));

  if (!comparison.needsMachine)
    writeTally(json, comparison.tally, triedAll, comparison.isInDoubt,
               textRef(&comparison.obstacle));
  if (comparison.differs)
    appendCounterexample(json, &comparison);

  argumentSourceDestroy(&source);
  comparisonDestroy(&comparison);
  return !comparison.needsMachine;
}

CaseVerdict compareFunctionsOn(MlirOperation before, MlirOperation after,
                               IdentifierList arguments) {
  Text caveat = {0};
  Comparison comparison = {
      .before = before, .after = after, .caveat = &caveat, .stepsPerRun = MOST_STEPS_PER_RUN};
  if (readScalarArguments(before, arguments, &comparison.arguments))
    tryArguments(&comparison);
  comparisonDestroy(&comparison);
  free(caveat.data);
  return comparison.differs ? CaseDiffers : comparison.tally.compared ? CaseAgrees : CaseUnknown;
}
