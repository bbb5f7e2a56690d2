#include "core/watching/scan.h"

#include "capi/Watching.h"
#include "core/conversion/verifiable.h"
#include "core/trace/outline.h"
#include "core/trace/stable_names.h"

/// What it takes to verify and print an op.
enum { WORK_FOR_A_CHANGE = 200 };

typedef struct Setting {
  NodeId parent;
  NodeId scope;
  bool isAccepted;
  bool retries;
  /// Looks only into the ops that are new here.
  bool isShallow;
} Setting;

static int64_t work;
static Operations newOps;

int64_t scanCountWork(void) { return work; }

MlirOperation scanScopeOf(MlirOperation op) {
  while (!isIsolated(op) && mlirOperationGetParentOperation(op).ptr)
    op = mlirOperationGetParentOperation(op);
  return op;
}

/// A conversion unlinks a block at once, while ops still use its arguments.
static bool hasAllInputs(MlirOperation op) {
  FOR_OPERANDS (operand, op)
    if (!operand.ptr || !ownerOfValue(operand).ptr)
      return false;
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op); ++i)
    if (!mlirOperationGetSuccessor(op, i).ptr)
      return false;
  return true;
}

static bool hasSoundRegions(MlirOperation op) {
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region) {
      MlirOperation last = mlirBlockGetLastOperation(block);
      if (last.ptr && mayBeInvalid(last))
        return false;
    }
  Finding finding;
  beginFinding(&finding);
  bool isSound = mlirOperationVerifyRegionInvariants(op);
  endFinding(&finding);
  free(finding.message.data);
  return isSound;
}

/// Upstream's whole verifier would follow uses into unlinked blocks. A printer needs less.
static bool printsSafely(MlirOperation op) {
  return hasAllInputs(op) && mayBeVerified(op) && verifiesWithoutInsides(op) &&
         (isIsolated(op) || hasSoundRegions(op));
}

static void touch(MlirOperation op, void *userData) {
  (void)userData;
  outlineTouch(op);
}

/// A new value can have the address of the one that it replaces, which no fingerprint shows.
static void touchUsersOf(MlirValue value) {
  FOR_USES (use, value)
    outlineTouch(mlirOpOperandGetOwner(use));
}

static void markLeftBehind(MlirOperation op) {
  FOR_OPERANDS (operand, op)
    if (operand.ptr && !ownerOfValue(operand).ptr)
      nodeAt(nodeOf(operand.ptr))->isLeftBehind = true;
}

static bool scanLabel(MlirBlock block, NodeId id, const Setting *setting) {
  Node *node = nodeAt(id);
  uint32_t fingerprint = mlirBlockGetFingerprint(block);
  bool hasChanged = !node->isPublished || node->fingerprint != fingerprint ||
                    node->parent != setting->parent || node->scope != setting->scope;
  node->fingerprint = fingerprint;
  node->parent = setting->parent;
  node->scope = setting->scope;
  if (setting->isAccepted)
    return false;
  FOR_ARGUMENTS (argument, block) {
    bool isNew = !nodeAt(nodeOf(argument.ptr))->isPublished;
    if (isNew)
      touchUsersOf(argument);
    else if (hasChanged)
      stableValueName(argument, false);
    hasChanged |= isNew;
  }
  if (hasChanged) {
    outlineTouchBlock(block);
    outlineTouch(mlirBlockGetParentOperation(block));
    mlirBlockForEachUser(block, touch, NULL);
  }
  return hasChanged;
}

static bool scanOperation(MlirOperation op, NodeId id, const Setting *setting);

static void relink(MlirBlock block, MlirOperation previous) {
  if (previous.ptr)
    outlineTouchLink(previous);
  else
    outlineTouchBlock(block);
}

static bool scanBlock(MlirBlock block, const Setting *setting) {
  NodeId id = nodeOf(block.ptr);
  bool hasChanged = scanLabel(block, id, setting);
  MlirOperation previous = NO_OPERATION;
  for (MlirOperation op = mlirBlockGetFirstOperation(block);;
       previous = op, op = mlirOperationGetNextInBlock(op)) {
    NodeId link = nodeAt(id)->link;
    bool isLinked = op.ptr ? link && nodeAt(link)->object == op.ptr : !link;
    if (!isLinked)
      relink(block, previous);
    hasChanged |= !isLinked;
    if (!op.ptr)
      return hasChanged;
    id = isLinked ? link : nodeOfOperation(op);
    ++work;
    if (!setting->isShallow || !nodeAt(id)->isPublished || nodeAt(id)->parent != setting->parent)
      hasChanged |= scanOperation(op, id, setting);
  }
}

static bool scanRegions(MlirOperation op, const Setting *inside) {
  bool hasChanged = false;
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region)
      hasChanged |= scanBlock(block, inside);
  return hasChanged;
}

/// An op whose own parts are as they were prints as safely as it did, wherever it is now.
static bool scanOperation(MlirOperation op, NodeId id, const Setting *setting) {
  bool hasRegions = mlirOperationGetNumRegions(op) > 0;
  bool isScope = hasRegions && isIsolated(op);
  NodeId scope = isScope ? id : setting->scope;
  uint32_t fingerprint = mlirOperationGetFingerprint(op);
  Node *node = nodeAt(id);
  bool isNew = !node->isPublished;
  bool wasUnsound = node->isUnsound;
  bool hasChanged = isNew || node->fingerprint != fingerprint;
  bool hasLeftScope = node->scope != scope;
  bool hasMoved = hasLeftScope || node->parent != setting->parent;
  node->fingerprint = fingerprint;
  node->parent = setting->parent;
  node->scope = scope;

  if (hasRegions) {
    Setting inside = {id, scope, setting->isAccepted, setting->retries || hasChanged, false};
    // The custom form of an op can depend on its body, but not that of a function.
    hasChanged |= scanRegions(op, &inside) && !isScope;
  }
  if (setting->isAccepted) {
    nodeAt(id)->isUnsound = false;
    if (wasUnsound)
      outlineTouch(op);
    return false;
  }
  bool isVerified = hasChanged || (wasUnsound && (hasMoved || setting->retries));
  if (!isVerified && !hasMoved)
    return false;
  work += WORK_FOR_A_CHANGE;
  bool isUnsound = isVerified ? !printsSafely(op) : wasUnsound;
  nodeAt(id)->isUnsound = isUnsound;
  outlineTouch(op);
  if (hasLeftScope && !isNew)
    markLeftBehind(op);
  if (isNew) {
    PUSH(newOps, op);
    FOR_RESULTS (result, op)
      touchUsersOf(result);
  } else if (mlirOperationGetNumResults(op) > 0) {
    // In another function it keeps its name only if no new op has taken that.
    stableValueName(mlirOperationGetResult(op, 0), false);
  }
  return true;
}

static Setting settingInside(MlirOperation parent) {
  return parent.ptr ? (Setting){.parent = nodeOfOperation(parent),
                                .scope = nodeOfOperation(scanScopeOf(parent))}
                    : (Setting){0};
}

void scanAccept(MlirOperation op) {
  Setting setting = settingInside(mlirOperationGetParentOperation(op));
  setting.isAccepted = true;
  scanOperation(op, nodeOfOperation(op), &setting);
}

static bool leadsTo(NodeId from, MlirOperation op) {
  NodeId to = op.ptr ? nodeOfOperation(op) : 0;
  return nodeAt(from)->isPublished && nodeAt(from)->link == to;
}

/// Patterns put a function or a global beside their own, or at an end of the module. Looking at all
/// of that for each step would be quadratic. What is missed here shows in a later step.
static bool standsAsItDid(MlirOperation op) {
  MlirBlock block = mlirOperationGetBlock(op);
  MlirOperation previous = mlirOperationGetPreviousInBlock(op);
  return leadsTo(nodeOf(block.ptr), mlirBlockGetFirstOperation(block)) &&
         (!previous.ptr || leadsTo(nodeOfOperation(previous), op)) &&
         leadsTo(nodeOfOperation(op), mlirOperationGetNextInBlock(op)) &&
         leadsTo(nodeOfOperation(mlirBlockGetLastOperation(block)), NO_OPERATION);
}

void scanForChanges(MlirOperation scope, MlirOperation limit, bool retries) {
  newOps.count = 0;
  Setting setting = settingInside(mlirOperationGetParentOperation(scope));
  setting.retries = retries;
  scanOperation(scope, nodeOfOperation(scope), &setting);
  for (MlirOperation op = scope; op.ptr != limit.ptr; op = mlirOperationGetParentOperation(op)) {
    if (standsAsItDid(op))
      continue;
    Setting beside = settingInside(mlirOperationGetParentOperation(op));
    beside.isShallow = true;
    scanRegions(mlirOperationGetParentOperation(op), &beside);
  }
  FOR_EACH (op, newOps)
    if (mlirOperationGetNumResults(*op) > 0)
      stableValueName(mlirOperationGetResult(*op, 0), false);
}
