// Every change to the IR, in a form that can be undone and redone until it is committed.
// Undoing also restores the order of the uses of values and blocks.

#ifndef MLIR_LAB_CORE_CHANGES_JOURNAL_H
#define MLIR_LAB_CORE_CHANGES_JOURNAL_H

#include "capi/Snapshot.h"
#include "mlir-c/IR.h"

/// Make a change and record it. A null value or block drops the use; a null `before` appends.
void journalSetOperand(MlirOperation op, intptr_t index, MlirValue value);
void journalSetSuccessor(MlirOperation op, intptr_t index, MlirBlock block);
void journalSetType(MlirValue value, MlirType type);
void journalMoveOperation(MlirOperation op, MlirBlock block, MlirOperation before);
void journalMoveBlock(MlirBlock block, MlirRegion region, MlirBlock before);

/// Record that an op, with all inside it, or an empty block, has just been put into the IR.
void journalRecordNewOperation(MlirOperation op);
void journalRecordNewBlock(MlirBlock block);

/// Records that someone else is about to change this operand, when it is its value's first use.
void journalRecordOperand(MlirOperation op, intptr_t index);

/// Records that `op` has changed in place from the state in `before`, which the journal takes.
void journalRecordSnapshot(MlirOperation op, MlirOperationSnapshot before);

size_t journalPosition(void);

/// Undoes or redoes changes until `position` of them are in effect.
void journalSeek(size_t position);

/// Undoes the changes after `position` for good.
void journalRollBack(size_t position);

/// Keeps the changes after `position`, which can then no longer be undone.
void journalForget(size_t position);

/// Makes the changes in effect final, and frees what they erased.
void journalCommit(void);

#endif
