// A step may leave ops invalid, as it may in native MLIR, for later steps to mend. Upstream's
// folders, effect queries and custom printers crash on such ops, so they are kept away from them.

#ifndef MLIR_LAB_CORE_CHANGES_QUARANTINE_H
#define MLIR_LAB_CORE_CHANGES_QUARANTINE_H

#include "mlir-c/IR.h"

/// Asks for `op` to be verified when the step ends; `site` is the place in the pattern to blame.
void quarantineSuspect(MlirOperation op, MlirLocation site);

/// The same for an op that may verify by itself but uses its own result, on which folders can spin.
void quarantineSuspectCycle(MlirOperation op, MlirLocation site);

/// Verifies the suspects. Returns the site of the first invalid one, or null.
MlirLocation quarantineReview(void);
void quarantineDismissSuspects(void);

bool quarantineIsEmpty(void);
bool quarantineHolds(MlirOperation op);
bool quarantineAllowsFold(MlirOperation op);
bool quarantineAllowsDeadOpRemoval(MlirOperation op);

/// Releases every op: the IR verifies again.
void quarantineClear(void);

#endif
