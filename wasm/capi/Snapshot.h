// A copy of all that can change in an op in place, with which a change can be undone.

#ifndef MLIR_LAB_CAPI_SNAPSHOT_H
#define MLIR_LAB_CAPI_SNAPSHOT_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Holds the operands and their places in use lists, the attributes, properties, result types,
/// location and the order of the regions' bodies.
typedef struct MlirOperationSnapshot {
  void *ptr;
} MlirOperationSnapshot;

MlirOperationSnapshot mlirOperationSnapshotCreate(void);
void mlirOperationSnapshotDestroy(MlirOperationSnapshot snapshot);

/// Overwrites `snapshot` with the state of `op`, reusing its storage.
void mlirOperationSnapshotCapture(MlirOperationSnapshot snapshot, MlirOperation op);

/// Returns whether `op` still has the captured operands.
bool mlirOperationSnapshotHasSameOperands(MlirOperationSnapshot snapshot, MlirOperation op);

/// Returns whether `op` still has the captured state, its operands and location aside.
bool mlirOperationSnapshotHasSameRest(MlirOperationSnapshot snapshot, MlirOperation op);

/// Returns the captured operands, and their number in `count`.
const MlirValue *mlirOperationSnapshotGetOperands(MlirOperationSnapshot snapshot, size_t *count);

/// Exchanges the captured state with that of `op`: once undoes, twice redoes.
void mlirOperationSnapshotSwap(MlirOperationSnapshot snapshot, MlirOperation op);

/// Gives `op` the state and the bodies of `copy`, which is an earlier clone of it.
void mlirOperationTakeContents(MlirOperation op, MlirOperation copy);

#ifdef __cplusplus
}
#endif

#endif
