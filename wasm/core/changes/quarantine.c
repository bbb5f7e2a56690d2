#include "core/changes/quarantine.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/graveyard.h"
#include "core/changes/listener.h"
#include "core/ir/navigation.h"
#include "core/support/map.h"

typedef enum Reason { Unproven, Invalid, Cyclic } Reason;

/// Folders look at the ops that define their operands, and at the ops behind those.
enum { FOLDER_REACH = 3 };

typedef struct Suspect {
  MlirOperation op;
  MlirLocation site;
  Reason reason;
} Suspect;

static VECTOR(Suspect) suspects;
static Map held;

void quarantineSuspect(MlirOperation op, MlirLocation site) {
  if (suspects.count == 0 || suspects.data[suspects.count - 1].op.ptr != op.ptr)
    PUSH(suspects, (Suspect){op, site, Unproven});
}

void quarantineSuspectCycle(MlirOperation op, MlirLocation site) {
  PUSH(suspects, (Suspect){op, site, Cyclic});
}

/// Ops around an invalid op are invalid too. Isolated ones are never folded, and print safely.
static void admit(MlirOperation op, Reason reason) {
  do {
    mapSet(&held, pointerKey(op.ptr), reason);
    LISTENER_HEARS(modified, op);
    op = mlirOperationGetParentOperation(op);
    reason = Invalid;
  } while (op.ptr && !isIsolated(op) && !quarantineHolds(op));
}

static void release(MlirOperation op, MlirLocation site) {
  if (!mapRemove(&held, pointerKey(op.ptr)))
    return;
  LISTENER_HEARS(modified, op);
  MlirOperation parent = mlirOperationGetParentOperation(op);
  if (quarantineHolds(parent))
    quarantineSuspect(parent, site);
}

MlirLocation quarantineReview(void) {
  MlirLocation blamed = NO_LOCATION;
  for (size_t i = 0; i < suspects.count; ++i) {
    Suspect suspect = suspects.data[i];
    bool isCyclic = suspect.reason == Cyclic || mapGet(&held, pointerKey(suspect.op.ptr)) == Cyclic;
    if (graveyardHolds(suspect.op) || (!isCyclic && verifiesQuietly(suspect.op, NULL))) {
      release(suspect.op, suspect.site);
      continue;
    }
    admit(suspect.op, isCyclic ? Cyclic : Invalid);
    blamed = blamed.ptr ? blamed : suspect.site;
  }
  suspects.count = 0;
  return blamed;
}

void quarantineDismissSuspects(void) { suspects.count = 0; }

bool quarantineIsEmpty(void) { return held.count == 0; }

bool quarantineHolds(MlirOperation op) { return op.ptr && mapGet(&held, pointerKey(op.ptr)) != 0; }

static bool isClear(MlirOperation op, int reach) {
  if (quarantineHolds(op))
    return false;
  if (reach > 0)
    FOR_OPERANDS (operand, op)
      if (mlirValueIsAOpResult(operand) && !isClear(mlirOpResultGetOwner(operand), reach - 1))
        return false;
  return true;
}

bool quarantineAllowsFold(MlirOperation op) {
  return quarantineIsEmpty() || isClear(op, FOLDER_REACH);
}

bool quarantineAllowsDeadOpRemoval(MlirOperation op) {
  // A pure op says that it has no effects without looking at its operands.
  return !quarantineHolds(op) || (mlirOperationGetNumRegions(op) == 0 &&
                                  mlirOperationHasTrait(op, MlirOperationTraitAlwaysSpeculatable));
}

void quarantineClear(void) { mapClear(&held); }
