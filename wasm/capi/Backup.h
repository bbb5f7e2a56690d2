// A flat record of an op and all that is inside it, from which a clone can be made later. Making
// one takes a fraction of the time of cloning, and most are never needed.

#ifndef MLIR_LAB_CAPI_BACKUP_H
#define MLIR_LAB_CAPI_BACKUP_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirBackup {
  void *ptr;
} MlirBackup;

MlirBackup mlirBackupCreate(void);
void mlirBackupDestroy(MlirBackup backup);

/// Overwrites `backup` with `op`, reusing its storage.
void mlirBackupCapture(MlirBackup backup, MlirOperation op);

/// Returns a new clone of the op as it was captured, with its uses in their order. What it used
/// from outside must still be there.
MlirOperation mlirBackupMakeClone(MlirBackup backup);

#ifdef __cplusplus
}
#endif

#endif
