#include "core/comparing/comparison.h"

#include "core/boundary/diagnostics.h"
#include "core/comparing/differences.h"
#include "core/comparing/shrinking.h"
#include "core/data/arguments.h"
#include "core/machine/refusals.h"

enum {
  MOST_TRIALS = 1000,
  TRIALS_OF_SMALL_SIZES = 100,
  /// A large program may take so many times its budget, for a first run or for so many trials.
  FEWEST_TRIALS = 5,
  MOST_STEPS = 300000000,
  STEPS_OF_SHRINKING = 60000000,
  /// Once a run has ended, far longer ones are given up: their loops go up to a large argument.
  FEWEST_STEPS_PER_RUN = 200000,
  STEPS_AROUND_RUN = 100,
  STEPS_PER_ARGUMENT_CELL = 16,
  MOST_BYTES = 256U << 20U,
};

typedef struct Comparison {
  Program *before;
  Program *after;
  Standard standard;
  uint64_t steps;
  uint64_t stepsPerRun;
  uint64_t longestRun;
  /// While a counterexample is shrunk.
  uint64_t lastStep;
  Tally tally;
  Text obstacle;
  /// Why the input was undefined, the first time.
  Text undefinedBecause;
  bool isInDoubt;
} Comparison;

typedef enum Result { ResultAlike, ResultUndefined, ResultUnknown, ResultUnlike } Result;

static Observation runOnce(Comparison *comparison, Program *program, Request request,
                           const Sample *sample) {
  request.declared = comparison->before->type;
  request.arguments = &sample->arguments;
  request.isPadded = sample->isPadded;
  request.limits.bytes = MOST_BYTES;
  request.variables = comparison->standard.variables;
  Observation seen = invoke(program, &request);
  comparison->steps += seen.steps + STEPS_AROUND_RUN;
  FOR_EACH (argument, sample->arguments)
    comparison->steps += (uint64_t)argument->cells.count * STEPS_PER_ARGUMENT_CELL;
  return seen;
}

static bool hasFinished(const Observation *seen) { return seen->ending.kind <= EndedByExit; }

static Result giveUp(Comparison *comparison, bool castsDoubt, const char *format, ...) {
  if (comparison->isInDoubt || (!castsDoubt && comparison->obstacle.count > 0))
    return ResultUnknown;
  comparison->isInDoubt = castsDoubt;
  comparison->obstacle.count = 0;
  va_list arguments;
  va_start(arguments, format);
  textFormatList(&comparison->obstacle, format, arguments);
  va_end(arguments);
  return ResultUnknown;
}

static Result giveUpAt(Comparison *comparison, const Ending *ending, bool isOfInput) {
  const char *side = isOfInput ? "the input" : "the result";
  if (ending->kind == EndedTooLong)
    return giveUp(comparison, !isOfInput,
                  "%s runs too long, recurses too deeply or needs too much memory", side);
  return giveUp(comparison, true, "in %s%L, %S", side, ending->place, textRef(&ending->message));
}

static bool dependsOnAddresses(Comparison *comparison, const Sample *sample,
                               const Observation *expected) {
  Request request = {.limits.steps = 2 * comparison->stepsPerRun, .salt = 1};
  Observation again = runOnce(comparison, comparison->before, request, sample);
  bool depends =
      !hasFinished(&again) ||
      compareRuns(expected, &again, (Standard){0, comparison->standard.variables}, NULL) != Alike;
  observationDestroy(&again);
  return depends;
}

static void writeCounterexample(Text *json, const Comparison *comparison, const Sample *sample,
                                const Observation *expected, const Observation *actual) {
  textFormat(json, ",\"counterexample\":{\"isPadded\":%s,\"parameters\":",
             sample->isPadded ? "true" : "false");
  writeParameters(json, comparison->before->function);
  textFormat(json, ",\"values\":");
  writeLiteralList(json, &sample->arguments, LiteralReadable);
  textFormat(json, ",\"exactValues\":");
  writeLiteralList(json, &sample->arguments, LiteralExact);
  textFormat(json, ",\"before\":");
  writeLiteralList(json, &expected->results, LiteralReadable);
  if (hasFinished(actual)) {
    textFormat(json, ",\"after\":");
    writeLiteralList(json, &actual->results, LiteralReadable);
    textFormat(json, ",\"difference\":");
    compareRuns(expected, actual, comparison->standard, json);
  } else {
    textFormat(json, ",\"fault\":{\"message\":%j,\"at\":%l}", textRef(&actual->ending.message),
               actual->ending.place);
  }
  textFormat(json, "}");
}

static Result judge(Comparison *comparison, const Sample *sample, const Observation *expected,
                    const Observation *actual) {
  if (!hasFinished(actual) && actual->ending.kind != EndedUndefined)
    return giveUpAt(comparison, &actual->ending, false);
  Likeness likeness =
      hasFinished(actual) ? compareRuns(expected, actual, comparison->standard, NULL) : Unlike;
  if (likeness == Alike)
    return ResultAlike;
  if (likeness == NearlyAlike)
    return giveUp(comparison, true,
                  "the results differ a little, and rounding may be the only cause");
  if (comparison->before->traits.takesLiberties && hasFinished(actual))
    return giveUp(comparison, true,
                  "the results differ, but the input's fast-math flags may allow that");
  const char *part = comparison->before->traits.unfaithfulPart;
  part = part ? part : comparison->after->traits.unfaithfulPart;
  if (part)
    return giveUp(comparison, true, "the results differ, but the cause may be how MLIR lowers %s",
                  part);
  if (dependsOnAddresses(comparison, sample, expected))
    return giveUp(comparison, true,
                  "what the input gives depends on its addresses, or changes from run to run");
  return ResultUnlike;
}

/// `json`, unless it is null, gets a counterexample.
static Result trySample(Comparison *comparison, const Sample *sample, Text *json) {
  Observation expected = runOnce(comparison, comparison->before,
                                 (Request){.limits.steps = comparison->stepsPerRun}, sample);
  Result result = ResultUndefined;
  if (hasFinished(&expected)) {
    comparison->longestRun =
        expected.steps > comparison->longestRun ? expected.steps : comparison->longestRun;
    // Padding, unrolled masks and copies can make a right program far longer.
    Request request = {.limits.steps = (100 * expected.steps) + (10ULL * FEWEST_STEPS_PER_RUN),
                       .guide = &expected};
    request.limits.steps = request.limits.steps < MOST_STEPS ? request.limits.steps : MOST_STEPS;
    Observation actual = runOnce(comparison, comparison->after, request, sample);
    result = judge(comparison, sample, &expected, &actual);
    if (result == ResultUnlike && json)
      writeCounterexample(json, comparison, sample, &expected, &actual);
    observationDestroy(&actual);
  } else if (expected.ending.kind != EndedUndefined) {
    result = giveUpAt(comparison, &expected.ending, true);
  } else if (comparison->undefinedBecause.count == 0) {
    textFormat(&comparison->undefinedBecause, "%S%L", textRef(&expected.ending.message),
               expected.ending.place);
  }
  observationDestroy(&expected);
  return errorIsPending() ? ResultUnknown : result;
}

static Attempt attemptSmaller(const Sample *sample, void *userData) {
  Comparison *comparison = userData;
  if (comparison->steps > comparison->lastStep || errorIsPending())
    return OutOfTime;
  return trySample(comparison, sample, NULL) == ResultUnlike ? StillFails : NoLongerFails;
}

/// Returns whether the search goes on. It takes over the sample.
static bool countSample(Comparison *comparison, Sample *sample, Text *json) {
  Result result = trySample(comparison, sample, NULL);
  comparison->tally.compared += result == ResultAlike || result == ResultUnlike;
  comparison->tally.undefined += result == ResultUndefined;
  comparison->tally.unevaluated += result == ResultUnknown;
  uint64_t ample = FEWEST_STEPS_PER_RUN + (64 * comparison->longestRun);
  comparison->stepsPerRun = ample < MOST_STEPS ? ample : MOST_STEPS;
  if (result == ResultUnlike) {
    comparison->lastStep = comparison->steps + STEPS_OF_SHRINKING;
    shrink(sample, attemptSmaller, comparison);
    if (trySample(comparison, sample, json) != ResultUnlike)
      giveUp(comparison, true, "a difference came up once, and not again");
  }
  datumsClear(&sample->arguments);
  return result != ResultUnlike && !errorIsPending();
}

/// A list that comes up twice must not count twice.
static bool isNew(Map *tried, const Sample *sample) {
  uint64_t hash = 1;
  FOR_EACH (argument, sample->arguments) {
    bool hasLayout = sample->isPadded && argument->isBuffer;
    for (size_t i = 0; i < argument->rank; ++i)
      hash = (hash * 0x9e3779b97f4a7c15U) + argument->shape[i] + (hasLayout ? 1U << 30U : 0);
    FOR_EACH (cell, argument->cells)
      hash = ((hash ^ (hash >> 29U)) * 0x9e3779b97f4a7c15U) + cell->low + (3 * cell->high);
  }
  hash = hash ? hash : 1;
  bool isFirst = !mapGet(tried, hash);
  mapSet(tried, hash, 1);
  return isFirst;
}

/// Returns false after a counterexample or an error.
static bool trySamples(Comparison *comparison, Sampler *sampler, uint64_t budget, Text *json) {
  Map tried = {0};
  bool goesOn = true;
  for (size_t trial = 0; goesOn && trial < MOST_TRIALS; ++trial) {
    if (comparison->steps > (comparison->tally.compared < FEWEST_TRIALS && !comparison->isInDoubt
                                 ? FEWEST_TRIALS * budget
                                 : budget))
      break;
    if (trial == TRIALS_OF_SMALL_SIZES && comparison->tally.compared == 0)
      samplerAddLargeSizes(sampler);
    Sample sample;
    bool isDrawn = drawSample(sampler, trial, &sample);
    if (!isDrawn)
      giveUp(comparison, false, "an argument would have more than %d numbers", MOST_CELLS_OF_DATUM);
    if (isDrawn && isNew(&tried, &sample))
      goesOn = countSample(comparison, &sample, json);
    else
      datumsClear(&sample.arguments);
  }
  mapClear(&tried);
  return goesOn;
}

/// Returns whether every list of arguments was tried. If not, the tally of the samples stands.
static bool tryAll(Comparison *comparison, const Sampler *sampler, uint64_t budget, Text *json) {
  Tally ofSamples = comparison->tally;
  size_t count = countAllSamples(sampler);
  size_t tried = ofSamples.compared + ofSamples.undefined + ofSamples.unevaluated;
  if (count == 0 || tried == count || sampler->isTame)
    return tried == count && count > 0;
  comparison->tally = (Tally){0};
  for (size_t number = 0; number < count; ++number) {
    Sample sample;
    enumerateSample(sampler, number, &sample);
    if (!countSample(comparison, &sample, json) || comparison->steps > 2 * budget) {
      comparison->tally = ofSamples;
      return false;
    }
  }
  return true;
}

static bool startComparison(Comparison *comparison, const FunctionPair *pair) {
  *comparison = (Comparison){.stepsPerRun = MOST_STEPS};
  Program *before = comparison->before = programCreate(pair->scopeBefore, pair->before, NULL);
  Program *after = comparison->after =
      programCreate(pair->scopeAfter, pair->after, &before->variables);
  ProgramTraits traits = before->traits;
  bool isInexact = traits.isUnordered || traits.approximates || after->traits.approximates ||
                   traits.takesLiberties;
  comparison->standard = (Standard){isInexact && traits.hasFloats, &before->variables};
  const Program *failed = !before->image ? before : !after->image ? after : NULL;
  if (failed)
    giveUp(comparison, true, "%s cannot be lowered to llvm%L: %S",
           failed == before ? "the input" : "the result", failed->placeOfObstacle,
           textRef(&failed->obstacle));
  return !failed;
}

static void endComparison(Comparison *comparison) {
  programDestroy(comparison->before);
  programDestroy(comparison->after);
  free(comparison->obstacle.data);
  free(comparison->undefinedBecause.data);
}

void comparePrograms(Text *json, const FunctionPair *pair, uint32_t seed, uint64_t budget) {
  Comparison comparison;
  bool triedAll = false;
  if (startComparison(&comparison, pair)) {
    comparison.stepsPerRun = FEWEST_TRIALS * budget;
    Sampler sampler = {pair->before, pair->after, comparison.standard.allowsRounding,
                       .random = seed};
    MlirType unfit = samplerStart(&sampler, comparison.before->type);
    if (unfit.ptr) {
      giveUp(&comparison, true, "");
      explainUnfitType(&comparison.obstacle, unfit);
    } else if (trySamples(&comparison, &sampler, budget, json)) {
      triedAll = tryAll(&comparison, &sampler, budget, json);
    }
    samplerDestroy(&sampler);
  }
  writeTally(json, comparison.tally, triedAll, comparison.isInDoubt, textRef(&comparison.obstacle));
  textFormat(json, ",\"undefinedBecause\":%j,\"allowsRounding\":%s",
             textRef(&comparison.undefinedBecause),
             comparison.standard.allowsRounding ? "true" : "false");
  if (comparison.after->traits.takesLiberties && !comparison.before->traits.takesLiberties)
    textFormat(json, ",\"caveat\":\"the rewrite adds a fast-math flag, which allows results that "
                     "the input does not\"");
  endComparison(&comparison);
}

CaseVerdict compareProgramsOn(const FunctionPair *pair, IdentifierList arguments, bool isPadded) {
  Comparison comparison;
  Sample sample = {.isPadded = isPadded};
  Result result = ResultUnknown;
  if (startComparison(&comparison, pair) &&
      readArguments(pair->before, comparison.before->type, arguments, &sample.arguments))
    result = trySample(&comparison, &sample, NULL);
  datumsClear(&sample.arguments);
  endComparison(&comparison);
  return result == ResultAlike ? CaseAgrees : result == ResultUnlike ? CaseDiffers : CaseUnknown;
}
