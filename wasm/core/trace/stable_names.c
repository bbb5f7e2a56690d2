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

/// The numbers that come next inside an op.
typedef struct Counters {
  uint32_t value;
  uint32_t argument;
  uint32_t conflict;
  uint32_t block;
} Counters;

static Map claims;
static Text scratch;
static VECTOR(Counters) counters;
/// Positions in `counters`, counted from 1.
static Map countersOfNode;
/// Asking an op for a trait is slow, and the answer is nearly always about the same kind of op.
static MlirIdentifier lastScopeName;

/// The pointer lasts until the next call.
static Counters *countersOf(NodeId id) {
  uint32_t position = mapGet(&countersOfNode, id);
  if (position)
    return &counters.data[position - 1];
  PUSH(counters, (Counters){0});
  mapSet(&countersOfNode, id, counters.count);
  return &counters.data[counters.count - 1];
}

bool isNamingScope(MlirOperation op) {
  if (mlirOperationGetName(op).ptr != lastScopeName.ptr && !isIsolated(op))
    return false;
  lastScopeName = mlirOperationGetName(op);
  return true;
}

static MlirOperation scopeAround(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  while (parent.ptr && !isNamingScope(parent))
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

/// Each function has its `%0`, and making an identifier takes a search.
static MlirIdentifier numberedName(uint32_t number) {
  static VECTOR(MlirIdentifier) names;
  while (names.count <= number) {
    scratch.count = 0;
    textFormat(&scratch, "%%%d", names.count);
    PUSH(names, identifier(textRef(&scratch)));
  }
  return names.data[number];
}

static MlirIdentifier chooseName(MlirValue value, MlirOperation scope) {
  MlirOperation op = definingOperation(value);
  MlirBlock block = op.ptr ? (MlirBlock){NULL} : mlirBlockArgumentGetOwner(value);
  bool isParameter =
      block.ptr && mlirRegionGetFirstBlock(mlirBlockGetParentRegion(block)).ptr == block.ptr;
  scratch.count = 0;
  textAppend(stringRef(isParameter ? "%arg" : "%"), &scratch);
  // An op suggests a name on the assumption that it is valid.
  if (op.ptr && mlirOperationGetNumResults(op) == 1 && !mayBeInvalid(op))
    mlirOperationForEachResultName(op, takeHint, &scratch);
  bool hasHint = op.ptr && scratch.count > 1;
  if (hasHint && claim(scope, identifier(textRef(&scratch))))
    return identifier(textRef(&scratch));

  size_t stem = scratch.count;
  Counters *next = countersOf(nodeOfOperation(scope));
  MlirIdentifier name;
  do {
    scratch.count = stem;
    if (hasHint)
      textFormat(&scratch, "_%d", next->conflict++);
    else if (isParameter)
      textFormat(&scratch, "%d", next->argument++);
    name = hasHint || isParameter ? identifier(textRef(&scratch)) : numberedName(next->value++);
  } while (!claim(scope, name));
  return name;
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

/// The results of an op share one name.
static MlirIdentifier sharedNameOf(MlirValue value, MlirOperation owner) {
  MlirOperation scope =
      !mlirValueIsAOpResult(value) && isNamingScope(owner) ? owner : scopeAround(owner);
  scope = scope.ptr ? scope : owner;
  Node *node = nodeAt(nodeOfSource(value));
  NodeId scopeId = nodeOfOperation(scope);

  // A value that has moved to another function could clash with a name there.
  if (!node->name.ptr || (node->namingScope != scopeId && !graveyardHolds(owner))) {
    if (!node->name.ptr || !claim(scope, node->name))
      node->name = chooseName(value, scope);
    node->namingScope = scopeId;
  }
  return node->name;
}

static bool hasSiblings(MlirValue value) {
  return mlirValueIsAOpResult(value) && mlirOperationGetNumResults(mlirOpResultGetOwner(value)) > 1;
}

MlirStringRef stableValueName(MlirValue value, bool withResultNumber) {
  if (!value.ptr)
    return stringRef("%replaced");
  MlirOperation owner = ownerOfValue(value);
  if (!owner.ptr)
    return lastNameOf(value.ptr, "%replaced");
  MlirStringRef name = mlirIdentifierStr(sharedNameOf(value, owner));
  if (!withResultNumber || !hasSiblings(value))
    return name;
  scratch.count = 0;
  textFormat(&scratch, "%S#%d", name, mlirOpResultGetResultNumber(value));
  return textRef(&scratch);
}

MlirIdentifier stableValueIdentifier(MlirValue value) {
  MlirOperation owner = value.ptr ? ownerOfValue(value) : NO_OPERATION;
  return owner.ptr && !hasSiblings(value) ? sharedNameOf(value, owner)
                                          : identifier(stableValueName(value, true));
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
    textFormat(&scratch, "^bb%d", countersOf(owner)->block++);
    nodeAt(id)->name = identifier(textRef(&scratch));
    nodeAt(id)->namingScope = owner;
  }
  return mlirIdentifierStr(nodeAt(id)->name);
}

void nameEverythingIn(MlirOperation op) {
  if (mlirOperationGetNumRegions(op) == 0)
    return;
  MlirOperation outer = scopeAround(op);
  if (outer.ptr && isNamingScope(op)) {
    uint32_t next = countersOf(nodeOfOperation(outer))->value;
    countersOf(nodeOfOperation(op))->value = next;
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

void namesClear(void) {
  mapClear(&claims);
  mapClear(&countersOfNode);
  counters.count = 0;
  lastScopeName.ptr = NULL;
}
