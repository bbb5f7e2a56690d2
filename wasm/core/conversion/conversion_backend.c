#include "core/conversion/conversion_backend.h"

#include "core/changes/access.h"
#include "core/changes/budget.h"
#include "core/changes/checked_rewriter.h"
#include "core/changes/graveyard.h"
#include "core/changes/inspectable.h"
#include "core/changes/journal.h"
#include "core/changes/refusals.h"
#include "core/changes/step_backend.h"
#include "core/conversion/change_log.h"
#include "core/conversion/traced_changes.h"

/// What the present call from JavaScript has changed in place.
static Operations modifiedOps;
static InsertionPoint movedFrom;

bool isUnlinked(HandleKind kind, void *object) {
  MlirOperation op = nearestOperation(kind, object);
  return op.ptr ? mlirOperationGetBlock(topOf(op)).ptr != NULL : kind != HandleValue;
}

static bool checkNotReplaced(MlirOperation op, const char *verb) {
  if (!opIsReplaced(op))
    return true;
  const Change *change = findChange(MlirConversionReplaceOperation, op.ptr);
  Text who = {0};
  if (change && change->author != conversion->author) {
    textFormat(&who, " by ");
    describeAuthor(&who, authorAt(change->author));
  }
  refuseChange(CODE("erased-object"), op,
               "cannot %s %O%L: %s was already replaced or erased%S, and only waits for the end of "
               "the conversion; make all other changes first, and replace an op once",
               verb, op, mlirOperationGetLocation(op), change ? "it" : "an op around it",
               textRef(&who));
  free(who.data);
  return false;
}

static bool checkInsideIsAlive(MlirOperation owner, const char *action) {
  return checkInRewrite(owner, action) &&
         (!owner.ptr || checkNotReplaced(owner, "change what is inside"));
}

static bool checkLicence(MlirOperation op, const char *verb, const char *advice) {
  // Where all is read-only, a later check says that.
  if (conversion->licence == AnyoneMay || accessIsReadOnly() || opIsNew(op))
    return true;
  if (conversion->licence == NobodyMay)
    return refuseChange(CODE("read-only"), op,
                        "cannot %s %O: a materialization may only create ops", verb, op);
  return refuseChange(CODE("behind-the-rewriter"), op,
                      "cannot %s %O behind the rewriter's back, as a conversion must be able to "
                      "roll it back; %s",
                      verb, op, advice);
}

static bool checkIsUsers(MlirOperation op, const char *verb) {
  return checkNotReplaced(op, verb) &&
         (!opIsDriversCast(op) ||
          refuseChange(CODE("out-of-scope"), op,
                       "cannot %s %O: the driver has put it there, and removes it itself", verb,
                       op));
}

static bool checkMayModify(MlirOperation op) {
  return checkIsUsers(op, "modify") &&
         checkLicence(op, "modify", "do it inside rewriter.modifyOpInPlace(op, ...)");
}

static bool checkMayRemove(MlirOperation op, const char *verb) {
  if (op.ptr == rewrite->root.ptr)
    return refuseChange(CODE("out-of-scope"), op,
                        "cannot %s the %O that the conversion runs on; convert an op around it",
                        verb, op);
  return checkIsUsers(op, verb) &&
         checkLicence(op, verb, "use rewriter.replaceOp, eraseOp or moveOpBefore");
}

static bool checkMayRedirect(MlirValue from) {
  MlirOperation owner = ownerOfValue(from);
  if (!owner.ptr)
    return refuseChange(CODE("erased-object"), owner,
                        "cannot replace the uses of an argument of a block that was replaced");
  return checkLicence(owner, "replace the uses of a value of", "use rewriter.replaceOp");
}

static bool blockIsNew(MlirBlock block) {
  MlirOperation owner = mlirBlockGetParentOperation(block);
  const Change *change =
      owner.ptr && opIsNew(owner) ? findChange(MlirConversionCreateBlock, block.ptr) : NULL;
  return change && change->author == conversion->author;
}

static bool checkMayRetype(MlirValue value) {
  MlirOperation op = definingOperation(value);
  return (op.ptr ? opIsNew(op) : blockIsNew(mlirBlockArgumentGetOwner(value))) ||
         refuseChange(
             CODE("behind-the-rewriter"), ownerOfValue(value),
             "cannot set the type of a value in a conversion, which cannot roll that back; %s",
             op.ptr ? "create an op with the new type, and replace the old one"
                    : "use rewriter.convertRegionTypes or applySignatureConversion");
}

static void handedOver(MlirValue value) {
  if (!conversion->author || authorAt(conversion->author)->staleType.ptr)
    return;
  MlirType fresh = mlirValueGetType(lastStandInFor(value));
  if (fresh.ptr == mlirValueGetType(value).ptr)
    return;
  authorAt(conversion->author)->staleType = mlirValueGetType(value);
  authorAt(conversion->author)->freshType = fresh;
}

static void blockArrived(MlirBlock block, MlirRegion from, MlirBlock wasBefore) {
  mlirConversionRewriterLogBlock(conversion->rewriter, block, from, wasBefore);
}

/// A rollback frees each op and block by itself, so each must be in the log.
static void created(MlirOperation op) {
  mlirConversionRewriterLogOperation(conversion->rewriter, op, (MlirBlock){NULL}, NO_OPERATION);
  budgetChargeSize(mlirOperationGetNumOperands(op) + mlirOperationGetNumResults(op));
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region) {
      blockArrived(block, (MlirRegion){NULL}, (MlirBlock){NULL});
      FOR_OPERATIONS (nested, block) {
        budgetChargeSize(SIZE_PER_STEP);
        created(nested);
      }
    }
}

static void moving(MlirOperation op) {
  movedFrom = (InsertionPoint){mlirOperationGetBlock(op), mlirOperationGetNextInBlock(op)};
}

static void arrived(MlirOperation op) {
  mlirConversionRewriterLogOperation(conversion->rewriter, op, movedFrom.block, movedFrom.before);
}

static void modified(MlirOperation op, bool mayBreak) {
  (void)mayBreak;
  if (opIsNew(op))
    traceChange(MlirConversionModifyOperation, op.ptr);
  else
    PUSH(modifiedOps, op);
}

/// The driver wants to hear of a change in place before it is made; the journal can go back there.
static void callEnded(void) {
  if (modifiedOps.count > 0) {
    size_t end = journalPosition();
    journalSeek(0);
    FOR_EACH (op, modifiedOps) {
      const Change *last = lastChangeOf(*op);
      if (!last || last->author != conversion->author ||
          last->kind != MlirConversionModifyOperation)
        mlirConversionRewriterLogModification(conversion->rewriter, *op);
    }
    journalSeek(end);
    modifiedOps.count = 0;
  }
  journalCommit();
}

static bool checkNotExempt(MlirOperation op) {
  return opIsReplaced(op) || !mlirConversionRewriterIgnores(conversion->rewriter, op) ||
         refuseChange(CODE("out-of-scope"), op,
                      "cannot replace or erase %O, which is inside a recursively legal op", op);
}

static bool replace(MlirOperation op, const ValueList *values) {
  if (!checkNotExempt(op))
    return false;
  if (!values) {
    traceReplacement(op, (ValueList){0});
    mlirRewriterBaseEraseOp(conversion->rewriter, op);
    return true;
  }
  FOR_EACH (value, *values)
    if (leadsToResultOf(*value, op))
      return refuseChange(CODE("into-itself"), op,
                          "cannot replace %O with a value that has been replaced with its result",
                          op);
  traceReplacement(op, *values);
  mlirRewriterBaseReplaceOpWithValues(conversion->rewriter, op, (intptr_t)values->count,
                                      values->data);
  return true;
}

static void eraseBlock(MlirBlock block) {
  FOR_OPERATIONS (op, block)
    if (!checkNotExempt(op))
      return;
  mlirRewriterBaseEraseBlock(conversion->rewriter, block);
}

bool checkArgumentStandIns(MlirBlock block, ValueList values) {
  FOR_EACH (value, values)
    FOR_ARGUMENTS (argument, block)
      if (lastStandInFor(*value).ptr == lastStandInFor(argument).ptr)
        return refuseChange(
            CODE("into-itself"), mlirBlockGetParentOperation(block),
            "cannot replace the argument of a block with an argument of that block, "
            "or with what stands for one");
  return true;
}

static void inlineBlock(MlirBlock source, MlirBlock block, MlirOperation before, ValueList values) {
  if (checkArgumentStandIns(source, values))
    mlirConversionRewriterInlineBlock(conversion->rewriter, source, block, before, values.data);
}

static const Deferral deferral = {replace, eraseBlock, inlineBlock, opIsReplaced};

const Backend conversionBackend = {
    .work = "a conversion is running",
    .deferral = &deferral,
    .checkMayChangeInside = checkInsideIsAlive,
    .checkMayModify = checkMayModify,
    .checkMayRemove = checkMayRemove,
    .checkMayRedirect = checkMayRedirect,
    .checkMayRetype = checkMayRetype,
    .checkOutcome = checkSafeToInspect,
    .handedOver = handedOver,
    .created = created,
    .arrived = arrived,
    .moving = moving,
    .modified = modified,
    .blockArrived = blockArrived,
    .callEnded = callEnded,
};
