// An entry holds the state that is not in effect. Applying it swaps the two, so that the same code
// makes a change, undoes it and redoes it.

#include "core/changes/journal.h"

#include "capi/Uses.h"
#include "core/changes/graveyard.h"
#include "core/ir/validity.h"
#include "core/support/vector.h"

typedef enum EntryKind {
  EntryOperand,
  EntrySuccessor,
  EntryType,
  EntryOperationPlace,
  EntryBlockPlace,
  EntrySnapshot,
} EntryKind;

typedef struct Entry {
  EntryKind kind;
  union {
    MlirOperation op;
    MlirBlock block;
    MlirValue value;
  } subject;
  union {
    MlirValue value;
    MlirBlock block;
    MlirRegion region;
    MlirType type;
    MlirOperationSnapshot snapshot;
  } other;
  union {
    intptr_t index;
    MlirOperation op;
    MlirBlock block;
  } at;
  /// For an operand or a successor, its place among the uses of `other`.
  MlirUse after;
} Entry;

static VECTOR(Entry) entries;
static size_t inEffect;

static void swap(Entry *entry) {
  Entry wanted = *entry;
  MlirOperation op = entry->subject.op;
  switch (entry->kind) {
  case EntryOperand:
    entry->other.value = mlirOperationGetOperand(op, wanted.at.index);
    entry->after = mlirOperationGetUseBeforeOperand(op, wanted.at.index);
    mlirOperationSetOperandAfter(op, wanted.at.index, wanted.other.value, wanted.after);
    break;
  case EntrySuccessor:
    entry->other.block = mlirOperationGetSuccessor(op, wanted.at.index);
    entry->after = mlirOperationGetUseBeforeSuccessor(op, wanted.at.index);
    mlirOperationSetSuccessorAfter(op, wanted.at.index, wanted.other.block, wanted.after);
    break;
  case EntryType:
    entry->other.type = mlirValueGetType(wanted.subject.value);
    mlirValueSetType(wanted.subject.value, wanted.other.type);
    break;
  case EntryOperationPlace:
    entry->other.block = mlirOperationGetBlock(op);
    entry->at.op = mlirOperationGetNextInBlock(op);
    mlirOperationRemoveFromParent(op);
    mlirBlockInsertOwnedOperationBefore(wanted.other.block, wanted.at.op, op);
    break;
  case EntryBlockPlace:
    entry->other.region = mlirBlockGetParentRegion(wanted.subject.block);
    entry->at.block = mlirBlockGetNextInRegion(wanted.subject.block);
    mlirBlockDetach(wanted.subject.block);
    mlirRegionInsertOwnedBlockBefore(wanted.other.region, wanted.at.block, wanted.subject.block);
    break;
  case EntrySnapshot:
    mlirOperationSnapshotSwap(wanted.other.snapshot, op);
    break;
  }
}

static void record(Entry entry) {
  PUSH(entries, entry);
  inEffect = entries.count;
  forgetValidity();
}

static void apply(Entry entry) {
  swap(&entry);
  record(entry);
}

void journalSetOperand(MlirOperation op, intptr_t index, MlirValue value) {
  apply((Entry){EntryOperand, .subject.op = op, .other.value = value, .at.index = index});
}

void journalSetSuccessor(MlirOperation op, intptr_t index, MlirBlock block) {
  apply((Entry){EntrySuccessor, .subject.op = op, .other.block = block, .at.index = index});
}

void journalSetType(MlirValue value, MlirType type) {
  apply((Entry){EntryType, .subject.value = value, .other.type = type});
}

void journalMoveOperation(MlirOperation op, MlirBlock block, MlirOperation before) {
  apply((Entry){EntryOperationPlace, .subject.op = op, .other.block = block, .at.op = before});
}

void journalMoveBlock(MlirBlock block, MlirRegion region, MlirBlock before) {
  apply(
      (Entry){EntryBlockPlace, .subject.block = block, .other.region = region, .at.block = before});
}

static MlirWalkResult recordNewUses(MlirOperation op, void *userData) {
  (void)userData;
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i)
    record((Entry){EntryOperand, .subject.op = op, .at.index = i});
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op); ++i)
    record((Entry){EntrySuccessor, .subject.op = op, .at.index = i});
  return MlirWalkResultAdvance;
}

void journalRecordNewOperation(MlirOperation op) {
  record((Entry){EntryOperationPlace, .subject.op = op, .other.block = graveyardBlock()});
  mlirOperationWalk(op, recordNewUses, NULL, MlirWalkPostOrder);
}

void journalRecordNewBlock(MlirBlock block) {
  record((Entry){EntryBlockPlace, .subject.block = block, .other.region = graveyardRegion()});
}

void journalRecordOperand(MlirOperation op, intptr_t index) {
  MlirValue present = mlirOperationGetOperand(op, index);
  record((Entry){EntryOperand, .subject.op = op, .other.value = present, .at.index = index});
}

void journalRecordSnapshot(MlirOperation op, MlirOperationSnapshot before) {
  record((Entry){EntrySnapshot, .subject.op = op, .other.snapshot = before});
}

size_t journalPosition(void) { return inEffect; }

void journalSeek(size_t position) {
  if (position != inEffect)
    forgetValidity();
  while (inEffect > position)
    swap(&entries.data[--inEffect]);
  while (inEffect < position)
    swap(&entries.data[inEffect++]);
}

void journalForget(size_t position) {
  for (size_t i = position; i < entries.count; ++i)
    if (entries.data[i].kind == EntrySnapshot)
      mlirOperationSnapshotDestroy(entries.data[i].other.snapshot);
  entries.count = inEffect = position;
}

void journalRollBack(size_t position) {
  journalSeek(position);
  journalForget(position);
}

void journalCommit(void) {
  journalForget(0);
  graveyardEmpty();
}
