// An entry holds the state that is not in effect. Applying it swaps the two, so that the same code
// makes a change, undoes it and redoes it.

#include "core/rewrite/journal.h"

#include "core/ir/modules.h"
#include "core/rewrite/graveyard.h"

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
} Entry;

static VECTOR(Entry) entries;
static size_t inEffect;

static void swap(Entry *entry) {
  Entry wanted = *entry;
  MlirOperation op = entry->subject.op;
  switch (entry->kind) {
  case EntryOperand:
    entry->other.value = mlirOperationGetOperand(op, wanted.at.index);
    if (wanted.other.value.ptr)
      mlirOperationSetOperand(op, wanted.at.index, wanted.other.value);
    else
      mlirOperationDropOperand(op, wanted.at.index);
    break;
  case EntrySuccessor:
    entry->other.block = mlirOperationGetSuccessor(op, wanted.at.index);
    if (wanted.other.block.ptr)
      mlirOperationSetSuccessor(op, wanted.at.index, wanted.other.block);
    else
      mlirOperationDropSuccessor(op, wanted.at.index);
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
  apply((Entry){EntryOperand, {.op = op}, {.value = value}, {.index = index}});
}

void journalSetSuccessor(MlirOperation op, intptr_t index, MlirBlock block) {
  apply((Entry){EntrySuccessor, {.op = op}, {.block = block}, {.index = index}});
}

void journalSetType(MlirValue value, MlirType type) {
  apply((Entry){EntryType, {.value = value}, {.type = type}, {0}});
}

void journalMoveOperation(MlirOperation op, MlirBlock block, MlirOperation before) {
  apply((Entry){EntryOperationPlace, {.op = op}, {.block = block}, {.op = before}});
}

void journalMoveBlock(MlirBlock block, MlirRegion region, MlirBlock before) {
  apply((Entry){EntryBlockPlace, {.block = block}, {.region = region}, {.block = before}});
}

static MlirWalkResult recordNewUses(MlirOperation op, void *userData) {
  (void)userData;
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i)
    record((Entry){EntryOperand, {.op = op}, {{NULL}}, {.index = i}});
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op); ++i)
    record((Entry){EntrySuccessor, {.op = op}, {{NULL}}, {.index = i}});
  return MlirWalkResultAdvance;
}

void journalRecordNewOperation(MlirOperation op) {
  record((Entry){EntryOperationPlace, {.op = op}, {.block = graveyardBlock()}, {0}});
  mlirOperationWalk(op, recordNewUses, NULL, MlirWalkPostOrder);
}

void journalRecordNewBlock(MlirBlock block) {
  record((Entry){EntryBlockPlace, {.block = block}, {.region = graveyardRegion()}, {0}});
}

void journalRecordOperand(MlirOperation op, intptr_t index) {
  MlirValue present = mlirOperationGetOperand(op, index);
  record((Entry){EntryOperand, {.op = op}, {.value = present}, {.index = index}});
}

void journalRecordSnapshot(MlirOperation op, MlirOperationSnapshot before) {
  record((Entry){EntrySnapshot, {.op = op}, {.snapshot = before}, {0}});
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

static void forgetFrom(size_t position) {
  for (size_t i = position; i < entries.count; ++i)
    if (entries.data[i].kind == EntrySnapshot)
      mlirOperationSnapshotDestroy(entries.data[i].other.snapshot);
  entries.count = inEffect = position;
}

void journalRollBack(size_t position) {
  journalSeek(position);
  forgetFrom(position);
}

void journalCommit(void) {
  forgetFrom(0);
  graveyardEmpty();
}
