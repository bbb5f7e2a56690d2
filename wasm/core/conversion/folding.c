#include "core/conversion/folding.h"

#include "capi/Snapshot.h"
#include "core/boundary/diagnostics.h"
#include "core/conversion/change_log.h"
#include "core/conversion/traced_changes.h"
#include "core/conversion/verifiable.h"
#include "core/ir/validity.h"

/// Folders look at the ops that define their operands, and at the ops behind those.
enum { FOLDER_REACH = 3 };

typedef struct Folded {
  MlirOperation op;
  MlirOperationSnapshot before;
} Folded;

static Folded present;
static VECTOR(Folded) changedInPlace;

static bool isSound(MlirOperation op, int reach) {
  if (opIsTouched(op) && (!mayBeVerified(op) || !verifiesQuietly(op, NULL)))
    return false;
  if (reach > 0)
    FOR_OPERANDS (operand, op)
      if (mlirValueIsAOpResult(operand) && !isSound(mlirOpResultGetOwner(operand), reach - 1))
        return false;
  return true;
}

bool foldingBegins(MlirOperation op) {
  if (op.ptr == rewrite->root.ptr || !isSound(op, FOLDER_REACH))
    return false;
  if (!present.before.ptr)
    present.before = mlirOperationSnapshotCreate();
  mlirOperationSnapshotCapture(present.before, op);
  present.op = op;
  return true;
}

void foldingEnded(void) {
  MlirOperation op = present.op;
  present.op = NO_OPERATION;
  if (!op.ptr || (mlirOperationSnapshotHasSameOperands(present.before, op) &&
                  mlirOperationSnapshotHasSameRest(present.before, op)))
    return;
  forgetValidity();
  traceChange(MlirConversionModifyOperation, op.ptr);
  // A rollback frees or restores any other.
  if (!lastChangeOf(op)) {
    PUSH(changedInPlace, (Folded){op, present.before});
    present.before.ptr = NULL;
  }
}

void foldingSettle(bool undoes) {
  while (changedInPlace.count > 0) {
    Folded folded = changedInPlace.data[--changedInPlace.count];
    if (undoes)
      mlirOperationSnapshotSwap(folded.before, folded.op);
    mlirOperationSnapshotDestroy(folded.before);
  }
}
