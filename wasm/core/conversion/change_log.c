#include "core/conversion/change_log.h"

#include "core/conversion/onlooker.h"
#include "core/conversion/traced_changes.h"
#include "core/ir/validity.h"

static VECTOR(Change) changes;

/// Positions in `changes`, counted from 1.
static Map lastChanges;

/// Ops that have lost or gained blocks, or a terminator. A rollback leaves them here.
static Map reshaped;

size_t changeCount(void) { return changes.count; }
const Change *changeAt(size_t position) { return &changes.data[position]; }

void changeLogClear(void) {
  free(changes.data);
  changes.data = NULL;
  changes.count = changes.capacity = 0;
  mapClear(&lastChanges);
  mapClear(&reshaped);
}

static bool isAboutOneOp(MlirConversionChangeKind kind) {
  return kind == MlirConversionModifyOperation || kind == MlirConversionCreateOperation ||
         kind == MlirConversionCreateCast;
}

static void noteReshaped(MlirOperation op) {
  if (op.ptr)
    mapSet(&reshaped, pointerKey(op.ptr), 1);
}

void mlirHookConversionLogged(MlirConversionChangeKind kind, void *subject) {
  ONLOOKER_HEARS(logged, kind, subject);
  if (!conversion)
    return;
  Change change = {.kind = kind, .subject = subject, .author = conversion->author};
  if (kind == MlirConversionModifyOperation)
    change.earlier = mapGet(&lastChanges, pointerKey(subject));
  PUSH(changes, change);
  if (isAboutOneOp(kind))
    mapSet(&lastChanges, pointerKey(subject), changes.count);
  if (kind < MlirConversionMoveOperation)
    noteReshaped(mlirBlockGetParentOperation(change.block));
  forgetValidity();
  traceChange(kind, subject);
}

void mlirHookConversionVacated(MlirOperation owner, MlirBlock block) {
  if (!conversion)
    return;
  noteReshaped(owner);
  traceVacated(owner, block);
}

void mlirHookConversionUndoBegins(void) {
  if (conversion)
    traceChange(changes.data[changes.count - 1].kind, changes.data[changes.count - 1].subject);
}

void mlirHookConversionUndoEnded(void) {
  if (!conversion)
    return;
  Change change = changes.data[--changes.count];
  if (change.earlier)
    mapSet(&lastChanges, pointerKey(change.subject), change.earlier);
  else if (isAboutOneOp(change.kind))
    mapRemove(&lastChanges, pointerKey(change.subject));
  forgetValidity();
  if (change.kind != MlirConversionCreateBlock && change.kind < MlirConversionCreateOperation)
    traceChange(change.kind, change.subject);
}

const Change *lastChangeOf(MlirOperation op) {
  uint32_t position = mapGet(&lastChanges, pointerKey(op.ptr));
  return position ? &changes.data[position - 1] : NULL;
}

const Change *findChange(MlirConversionChangeKind kind, const void *subject) {
  for (size_t i = changes.count; i-- > 0;)
    if (changes.data[i].kind == kind && changes.data[i].subject == subject)
      return &changes.data[i];
  return NULL;
}

bool opIsNew(MlirOperation op) {
  const Change *change = lastChangeOf(op);
  return change && change->kind == MlirConversionCreateOperation &&
         change->author == conversion->author;
}

bool opIsDriversCast(MlirOperation op) {
  const Change *change = lastChangeOf(op);
  while (change && change->earlier)
    change = &changes.data[change->earlier - 1];
  return change && change->kind == MlirConversionCreateCast;
}

bool opIsTouched(MlirOperation op) {
  return lastChangeOf(op) || mapGet(&reshaped, pointerKey(op.ptr));
}

bool opIsReplaced(MlirOperation op) {
  return mlirConversionRewriterHasReplaced(conversion->rewriter, op);
}

bool valueIsReplaced(MlirValue value) {
  MlirOperation owner = ownerOfValue(value);
  return !owner.ptr || opIsReplaced(owner);
}

MlirValue standInFor(MlirValue value) {
  return mlirConversionRewriterGetStandIn(conversion->rewriter, value);
}

MlirValue lastStandInFor(MlirValue value) {
  for (MlirValue next = standInFor(value); next.ptr; next = standInFor(value))
    value = next;
  return value;
}

bool leadsToResultOf(MlirValue value, MlirOperation op) {
  while (value.ptr && definingOperation(value).ptr != op.ptr)
    value = standInFor(value);
  return value.ptr != NULL;
}
