#include "core/patterns/preemption.h"

#include "core/boundary/diagnostics.h"
#include "core/patterns/attempt.h"
#include "core/patterns/matcher.h"
#include "core/patterns/pattern_steps.h"

typedef struct Loss {
  const Pattern *pattern;
  MlirIdentifier opName;
  /// Null for an op that a step created: its location is that of other ops.
  MlirLocation place;
  bool isReplaced;
} Loss;

typedef enum Fate { Untouched, Preempted, Applied } Fate;

static VECTOR(Loss) losses;
static Map fates;

/// Entries outlive their ops, which does no harm: no op of the input gets a freed address.
static Operations created;

/// This is asked at most once for each pattern.
static bool wasCreated(MlirOperation op) {
  FOR_EACH (one, created)
    if (one->ptr == op.ptr)
      return true;
  return false;
}

void preemptionNoteApplied(const Pattern *pattern, const Operations *newOps) {
  mapSet(&fates, pointerKey(pattern), Applied);
  FOR_EACH (op, *newOps)
    PUSH(created, *op);
}

void preemptionNoteFold(MlirOperation op, ValueList operands, bool isReplaced) {
  FOR_EACH (entry, attempt->patterns->patterns) {
    const Pattern *pattern = *entry;
    if (pattern->callback || !patternIsRootedAt(pattern, op) ||
        mapGet(&fates, pointerKey(pattern)) != Untouched)
      continue;
    beginMatching(op);
    if (!wouldMatch(pattern, op, &operands) || (!isReplaced && wouldMatch(pattern, op, NULL)))
      continue;
    mapSet(&fates, pointerKey(pattern), Preempted);
    MlirLocation place = wasCreated(op) ? NO_LOCATION : placeOf(op);
    PUSH(losses, (Loss){pattern, mlirOperationGetName(op), place, isReplaced});
  }
}

static void warnOf(const Loss *loss) {
  const Pattern *pattern = loss->pattern;
  reportWarning(CODE_WITH("folded-before-pattern", {"pattern", mlirIdentifierStr(pattern->name)}),
                loss->place.ptr ? loss->place : pattern->location,
                "MLIR's built-in folder %s %s '%S' before pattern '%S', which matches it, was "
                "tried; turn folding off (--no-fold) to see what the pattern does",
                loss->isReplaced ? "replaced" : "changed",
                loss->place.ptr ? "this" : "a newly created", mlirIdentifierStr(loss->opName),
                mlirIdentifierStr(pattern->name));
  if (loss->place.ptr)
    reportNote(pattern->location, "the pattern is here");
}

void preemptionReport(void) {
  FOR_EACH (loss, losses)
    if (mapGet(&fates, pointerKey(loss->pattern)) == Preempted)
      warnOf(loss);
  losses.count = created.count = 0;
  mapClear(&fates);
}
