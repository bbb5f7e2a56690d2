#include "core/trace/stable_names.h"

#include "capi/Outline.h"
#include "core/changes/graveyard.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/support/map.h"
#include "core/trace/nodes.h"
#include "llvm/hooks.h"

#include <ctype.h>

/// A name is never given twice in one isolated op, nor in one op and another around it.
typedef enum Claim { Unclaimed, ClaimedInside, ClaimedHere } Claim;

static Map claims;
static Text scratch;

static MlirOperation scopeAround(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  while (parent.ptr && !isIsolated(parent))
    parent = mlirOperationGetParentOperation(parent);
  return parent;
}

static uint64_t claimKey(MlirOperation scope, MlirIdentifier name) {
  return pairKey(nodeOfOperation(scope), name.ptr);
}

static bool claim(MlirOperation scope, MlirIdentifier name) {
  if (mapGet(&claims, claimKey(scope, name)) != Unclaimed)
    return false;
  for (MlirOperation outer = scopeAround(scope); outer.ptr; outer = scopeAround(outer))
    if (mapGet(&claims, claimKey(outer, name)) == ClaimedHere)
      return false;
  mapSet(&claims, claimKey(scope, name), ClaimedHere);
  for (MlirOperation outer = scopeAround(scope); outer.ptr; outer = scopeAround(outer))
    mapSet(&claims, claimKey(outer, name), ClaimedInside);
  return true;
}

static void takeHint(MlirStringRef hint, void *text) {
  for (size_t i = 0; i < hint.length; ++i)
    PUSH(*(Text *)text,
         isalnum((unsigned char)hint.data[i]) || hint.data[i] == '-' ? hint.data[i] : '_');
}

static MlirIdentifier chooseName(MlirValue value, MlirOperation scope) {
  MlirOperation op = definingOperation(value);
  MlirBlock block = op.ptr ? (MlirBlock){NULL} : mlirBlockArgumentGetOwner(value);
  bool isParameter =
      block.ptr && mlirRegionGetFirstBlock(mlirBlockGetParentRegion(block)).ptr == block.ptr;
  scratch.count = 0;
  textFormat(&scratch, isParameter ? "%%arg" : "%%");
  // An op suggests a name on the assumption that it is valid.
  if (op.ptr && mlirOperationGetNumResults(op) == 1 && !mayBeInvalid(op))
    mlirOperationForEachResultName(op, takeHint, &scratch);
  bool hasHint = op.ptr && scratch.count > 1;
  if (hasHint && claim(scope, identifier(textRef(&scratch))))
    return identifier(textRef(&scratch));

  size_t stem = scratch.count;
  NodeId scopeId = nodeOfOperation(scope);
  do {
    scratch.count = stem;
    if (hasHint)
      textFormat(&scratch, "_%d", nodeAt(scopeId)->next.conflict++);
    else if (isParameter)
      textFormat(&scratch, "%d", nodeAt(scopeId)->next.argument++);
    else
      textFormat(&scratch, "%d", nodeAt(scopeId)->next.value++);
  } while (!claim(scope, identifier(textRef(&scratch))));
  return identifier(textRef(&scratch));
}

/// A conversion unlinks a block at once, while ops still use it and its arguments.
static MlirStringRef lastNameOf(const void *blockOrArgument, const char *ifNone) {
  const Node *node = nodeAt(nodeOf(blockOrArgument));
  if (!node->name.ptr)
    return stringRef(ifNone);
  scratch.count = 0;
  textFormat(&scratch, node->isLeftBehind ? "%S_old" : "%S", mlirIdentifierStr(node->name));
  return textRef(&scratch);
}

MlirStringRef stableValueName(MlirValue value, bool withResultNumber) {
  if (!value.ptr)
    return stringRef("%replaced");
  MlirOperation op = definingOperation(value);
  MlirOperation owner = ownerOfValue(value);
  if (!owner.ptr)
    return lastNameOf(value.ptr, "%replaced");
  MlirOperation scope = !op.ptr && isIsolated(owner) ? owner : scopeAround(owner);
  scope = scope.ptr ? scope : owner;
  NodeId id = nodeOfSource(value);
  NodeId scopeId = nodeOfOperation(scope);

  // A value that has moved to another function could clash with a name there.
  if (!nodeAt(id)->name.ptr || (nodeAt(id)->namingScope != scopeId && !graveyardHolds(owner))) {
    MlirIdentifier name = nodeAt(id)->name;
    if (!name.ptr || !claim(scope, name))
      name = chooseName(value, scope);
    nodeAt(id)->name = name;
    nodeAt(id)->namingScope = scopeId;
  }
  MlirStringRef name = mlirIdentifierStr(nodeAt(id)->name);
  if (!op.ptr || !withResultNumber || mlirOperationGetNumResults(op) == 1)
    return name;
  scratch.count = 0;
  textFormat(&scratch, "%S#%d", name, mlirOpResultGetResultNumber(value));
  return textRef(&scratch);
}

MlirStringRef mlirHookOutlineValueName(MlirValue value, bool withResultNumber) {
  return stableValueName(value, withResultNumber);
}

MlirStringRef mlirHookOutlineBlockName(MlirBlock block) {
  if (!block.ptr)
    return stringRef("^erased");
  if (!mlirBlockGetParentOperation(block).ptr)
    return lastNameOf(block.ptr, "^erased");
  NodeId id = nodeOf(block.ptr);
  NodeId owner = nodeOfOperation(mlirBlockGetParentOperation(block));
  if (nodeAt(id)->namingScope != owner) {
    scratch.count = 0;
    textFormat(&scratch, "^bb%d", nodeAt(owner)->next.block++);
    nodeAt(id)->name = identifier(textRef(&scratch));
    nodeAt(id)->namingScope = owner;
  }
  return mlirIdentifierStr(nodeAt(id)->name);
}

void nameEverythingIn(MlirOperation op) {
  MlirOperation outer = scopeAround(op);
  if (outer.ptr && isIsolated(op)) {
    NodeId from = nodeOfOperation(outer);
    NodeId to = nodeOfOperation(op);
    nodeAt(to)->next.value = nodeAt(from)->next.value;
  }
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region) {
      mlirHookOutlineBlockName(block);
      FOR_ARGUMENTS (argument, block)
        stableValueName(argument, false);
      FOR_OPERATIONS (nested, block)
        if (mlirOperationGetNumResults(nested) > 0)
          stableValueName(mlirOperationGetResult(nested, 0), false);
    }
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region)
      FOR_OPERATIONS (nested, block)
        nameEverythingIn(nested);
}

void namesClear(void) { mapClear(&claims); }
