#include "core/conversion/traced_changes.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/quarantine.h"
#include "core/changes/step_backend.h"
#include "core/changes/steps.h"
#include "core/conversion/verifiable.h"
#include "core/trace/outline.h"
#include "core/trace/trace.h"

/// By node, as a rollback may free them: ops that have changed, ops whose blocks have come or
/// gone, and blocks whose ops have.
static NodeIds changedOps;
static NodeIds reshapedOps;
static NodeIds changedBlocks;

static void note(NodeIds *list, NodeId id) {
  if (list->count == 0 || list->data[list->count - 1] != id)
    PUSH(*list, id);
}

void traceVacated(MlirOperation owner, MlirBlock block) {
  if (!traceIsActive())
    return;
  if (owner.ptr)
    note(&reshapedOps, nodeOfOperation(owner));
  if (block.ptr)
    note(&changedBlocks, nodeOf(block.ptr));
}

static void noteBranch(MlirOperation branch, void *userData) {
  (void)userData;
  note(&changedOps, nodeOfOperation(branch));
}

static void traceBlockChange(MlirConversionChangeKind kind, MlirBlock block) {
  traceVacated(mlirBlockGetParentOperation(block), block);
  mlirBlockForEachUser(block, noteBranch, NULL);
  // Inside a function `func.return` is printed without its dialect.
  if (kind == MlirConversionMoveBlock)
    FOR_OPERATIONS (op, block)
      outlineTouch(op);
}

void traceChange(MlirConversionChangeKind kind, void *subject) {
  if (!traceIsActive() || kind == MlirConversionReplaceArgument)
    return;
  if (kind < MlirConversionMoveOperation) {
    traceBlockChange(kind, (MlirBlock){subject});
    return;
  }
  MlirOperation op = {subject};
  MlirOperation parent = mlirOperationGetParentOperation(op);
  if (kind == MlirConversionReplaceOperation)
    return;
  note(&changedOps, nodeOfOperation(op));
  if (kind == MlirConversionModifyOperation)
    return;
  outlineTouchPlace(op);
  if (parent.ptr && (mlirOperationHasTrait(op, MlirOperationTraitTerminator) ||
                     !mlirOperationGetNextInBlock(op).ptr))
    note(&reshapedOps, nodeOfOperation(parent));
}

void traceReplacement(MlirOperation op, ValueList values) {
  if (!traceIsActive())
    return;
  // Naming a value asks its op, which must be known to be valid.
  traceCatchUp();
  traceNoteReplaced(op, values);
}

static MlirOperation reviewOperation(NodeId id) {
  MlirOperation op = {nodeAt(id)->object};
  if (!op.ptr || !isAncestor(rewrite->root, op))
    return NO_OPERATION;
  outlineTouch(op);
  if (!mayBeVerified(op))
    quarantineSuspectCycle(op, NO_LOCATION);
  else if (!printsSafelyAsIsolated(op))
    quarantineSuspect(op, NO_LOCATION);
  return op;
}

void traceCatchUp(void) {
  FOR_EACH (id, changedOps)
    reviewOperation(*id);
  FOR_EACH (id, reshapedOps) {
    MlirOperation op = reviewOperation(*id);
    if (op.ptr)
      FOR_REGIONS (region, op)
        FOR_BLOCKS (block, region)
          outlineTouchBlock(block);
  }
  FOR_EACH (id, changedBlocks) {
    MlirBlock block = {nodeAt(*id)->object};
    if (!block.ptr || !mlirBlockGetParentOperation(block).ptr)
      continue;
    outlineTouchBlock(block);
    FOR_OPERATIONS (op, block)
      outlineTouchLink(op);
  }
  changedOps.count = reshapedOps.count = changedBlocks.count = 0;
  quarantineReview();
}
