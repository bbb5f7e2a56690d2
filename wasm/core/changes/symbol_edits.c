// Symbol tables. Upstream's SymbolTable keeps pointers to its ops, which would go stale, so these
// look at the IR itself.

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/changes/checked_rewriter.h"
#include "core/changes/journal.h"
#include "core/changes/operation_edits.h"
#include "core/changes/refusals.h"
#include "core/ir/context.h"
#include "mlir-c/BuiltinAttributes.h"

bool labOperationIsSymbolTable(MlirOperation op) {
  return mlirOperationHasTrait(op, MlirOperationTraitSymbolTable);
}

static MlirOperation findSymbol(MlirOperation table, MlirAttribute name, MlirOperation except) {
  MlirBlock body = bodyOf(table);
  if (body.ptr)
    FOR_OPERATIONS (op, body)
      if (op.ptr != except.ptr && attributeOf(op, "sym_name").ptr == name.ptr)
        return op;
  return NO_OPERATION;
}

OptionalOperation labSymbolTableLookup(MlirOperation table, MlirStringRef name) {
  return findSymbol(table, mlirStringAttrGet(theContext, name), NO_OPERATION);
}

void labSymbolTableInsert(MlirOperation table, MlirOperation symbol) {
  MlirBlock body = bodyOf(table);
  if (!body.ptr) {
    refuseChange(CODE("invalid-op"), table, "cannot insert a symbol into %O, which has no block",
                 table);
    return;
  }
  if (mlirOperationGetBlock(symbol).ptr != body.ptr) {
    MlirOperation last = mlirBlockGetLastOperation(body);
    bool endsBlock = last.ptr && mlirOperationHasTrait(last, MlirOperationTraitTerminator);
    labMoveOperation(symbol, body, endsBlock ? last : NO_OPERATION);
  }
  if (errorIsPending())
    return;

  MlirAttribute wanted = attributeOf(symbol, "sym_name");
  MlirAttribute name = wanted;
  for (int suffix = 0; findSymbol(table, name, symbol).ptr; ++suffix) {
    Text *text = resultText();
    textFormat(text, "%S_%d", mlirStringAttrGetValue(wanted), suffix);
    name = mlirStringAttrGet(theContext, textRef(text));
  }
  labSetAttribute(symbol, stringRef("sym_name"), name);
}

void labReplaceSymbolUses(MlirStringRef from, MlirStringRef to, MlirOperation within) {
  if (!checkMayChangeInside(within, "replace the uses of a symbol"))
    return;
  // Upstream does not say which ops it changes.
  size_t start = journalPosition();
  Operations ops = collectOperations(within, MlirWalkPreOrder);
  MlirAttribute *before = calloc(ops.count, sizeof *before);
  for (size_t i = 0; i < ops.count; ++i) {
    beginModification(ops.data[i]);
    before[i] = mlirOperationGetAttributeDictionary(ops.data[i]);
  }

  mlirSymbolTableReplaceAllSymbolUses(from, to, within);
  bool changed = false;
  for (size_t i = 0; i < ops.count; ++i)
    if (mlirOperationGetAttributeDictionary(ops.data[i]).ptr != before[i].ptr) {
      BACKEND_HEARS(modified, ops.data[i], true);
      changed = true;
    }
  if (!changed)
    journalRollBack(start);
  free(ops.data);
  free(before);
  finishChange();
}
