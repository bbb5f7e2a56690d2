#include "core/changes/budget.h"

#include "core/boundary/diagnostics.h"
#include "core/ir/navigation.h"

enum {
  BASE_STEPS = 20000,
  EXPANSION_STEPS = 1000000,
  STEPS_PER_OPERATION = 50,
  REMEMBERED_STEPS = 64
};

typedef struct Actor {
  const char *kind;
  MlirIdentifier name;
  MlirLocation place;
} Actor;

static struct Budget {
  bool isDefault;
  bool isSpent;
  int64_t remaining;
  unsigned steps;
  MlirLocation rootPlace;
  Actor recent[REMEMBERED_STEPS];
} budget;

void budgetStart(MlirOperation root, int32_t maxRewrites) {
  budget.isDefault = maxRewrites == DEFAULT_BUDGET;
  budget.isSpent = false;
  budget.steps = 0;
  budget.rootPlace = placeOf(root);
  budget.remaining = budget.isDefault
                         ? BASE_STEPS + ((int64_t)countOperations(root) * STEPS_PER_OPERATION)
                         : maxRewrites;
}

void budgetAllowExpansion(void) {
  if (budget.isDefault)
    budget.remaining += EXPANSION_STEPS;
}

bool budgetCharge(const char *actor, MlirIdentifier name, MlirLocation place) {
  budget.recent[budget.steps++ % REMEMBERED_STEPS] = (Actor){actor, name, place};
  budget.isSpent = --budget.remaining < 0;
  return !budget.isSpent;
}

void budgetChargeSize(size_t size) {
  if (budget.isDefault)
    budget.remaining -= (int64_t)(size / SIZE_PER_STEP);
}

bool budgetIsSpent(void) { return budget.isSpent; }

static size_t findRecentActors(Actor *actors) {
  size_t count = 0;
  for (unsigned i = 0; i < REMEMBERED_STEPS && i < budget.steps; ++i) {
    Actor actor = budget.recent[i];
    size_t known = 0;
    while (known < count &&
           (actors[known].kind != actor.kind || actors[known].name.ptr != actor.name.ptr))
      ++known;
    if (known == count)
      actors[count++] = actor;
  }
  return count;
}

void budgetReportLoop(int iterations) {
  Actor actors[REMEMBERED_STEPS];
  size_t count = findRecentActors(actors);

  Text message = {0};
  textFormat(&message, "rewriting did not converge in ");
  if (budget.isSpent)
    textFormat(&message, "%n", budget.steps - 1, "step");
  else
    textFormat(&message, "%n of the IR", iterations, "scan");
  for (size_t i = 0; i < count; ++i)
    textFormat(&message, "%s%s '%S'", i == 0 ? "; it was kept going by " : " and ", actors[i].kind,
               mlirIdentifierStr(actors[i].name));
  reportWarning(CODE("not-converged"), count > 0 ? actors[0].place : budget.rootPlace, "%S",
                textRef(&message));
  free(message.data);

  for (size_t i = 1; i < count; ++i)
    reportNote(actors[i].place, "%s '%S' takes part here", actors[i].kind,
               mlirIdentifierStr(actors[i].name));
  if (budget.isSpent)
    reportNote(NO_LOCATION,
               "look for a pattern that matches its own result, or that another "
               "pattern or a folder undoes; if the job is just long, raise maxRewrites");
  else
    reportNote(NO_LOCATION, "look for a pattern that leaves its root in place, and so matches it "
                            "again; if the job is just long, raise maxIterations");
}
