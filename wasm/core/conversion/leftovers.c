#include "core/conversion/leftovers.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/access.h"
#include "core/conversion/change_log.h"
#include "core/conversion/report.h"
#include "core/ir/activity.h"
#include "core/ir/context.h"
#include "core/ir/validity.h"

static const char castName[] = "builtin.unrealized_conversion_cast";

static MlirOperation castBehind(MlirOperation cast) {
  MlirOperation source = cast.ptr && mlirOperationGetNumOperands(cast) > 0
                             ? definingOperation(mlirOperationGetOperand(cast, 0))
                             : NO_OPERATION;
  return isNamed(source, castName) ? source : NO_OPERATION;
}

/// Returns the first cast of the chain that ends in `cast`, or null if that is a cycle.
static MlirOperation firstCastBehind(MlirOperation cast) {
  MlirOperation slow = cast;
  for (bool moves = false; castBehind(cast).ptr; moves = !moves) {
    cast = castBehind(cast);
    slow = moves ? castBehind(slow) : slow;
    if (cast.ptr == slow.ptr)
      return NO_OPERATION;
  }
  return cast;
}

bool checkCastsAreAcyclic(void) {
  for (size_t i = 0; i < changeCount(); ++i)
    if (changeAt(i)->kind == MlirConversionCreateCast && !firstCastBehind(changeAt(i)->op).ptr) {
      reportInvalid(castBehind(changeAt(i)->op), placeOf(changeAt(i)->op),
                    stringRef("a cast uses its own result"));
      return false;
    }
  return true;
}

static void appendType(Text *json, MlirType type) {
  Text text = {0};
  textFormat(&text, "%T", type);
  textSeparate(json);
  textFormat(json, "%j", textRef(&text));
  free(text.data);
}

static void appendParty(Text *json, const char *key, MlirOperation op) {
  textFormat(json, op.ptr ? ",\"%s\":{" : ",\"%s\":null", key);
  if (!op.ptr)
    return;
  appendSubject(json, subjectOf(op));
  textFormat(json, "}");
}

/// A value has been given types that its user does not take.
typedef struct Disagreement {
  /// The cast between the two, or else the one value that is given and the one that is taken.
  MlirOperation cast;
  MlirValue given;
  MlirValue taken;
  MlirOperation producer;
  MlirOperation consumer;
} Disagreement;

static void addToReport(const Disagreement *at) {
  Text *json = &report.casts;
  textSeparate(json);
  textFormat(json, "{\"from\":[");
  if (at->cast.ptr)
    FOR_OPERANDS (operand, at->cast)
      appendType(json, mlirValueGetType(operand));
  else
    appendType(json, mlirValueGetType(at->given));
  textFormat(json, "],\"to\":[");
  if (at->cast.ptr)
    FOR_RESULTS (result, at->cast)
      appendType(json, mlirValueGetType(result));
  else
    appendType(json, mlirValueGetType(at->taken));
  textFormat(json, "]");
  appendParty(json, "producer", at->producer);
  appendParty(json, "consumer", at->consumer);
  textFormat(json, "}");
}

static MlirValue valueBehind(MlirOperation cast) {
  MlirOperation first = firstCastBehind(cast);
  return first.ptr && mlirOperationGetNumOperands(first) > 0 ? mlirOperationGetOperand(first, 0)
                                                             : (MlirValue){NULL};
}

static bool leadsTo(MlirValue operand, MlirValue value) {
  while (operand.ptr && operand.ptr != value.ptr)
    operand = standInFor(operand);
  return operand.ptr != NULL;
}

/// Finds an op that stays, and that wants `value` in its type: as it is, or through a stand-in.
static MlirOperation findLiveUser(MlirValue value) {
  // The driver may already have let the input of its cast stand in for the cast.
  MlirOperation cast = definingOperation(value);
  bool hasInput = opIsDriversCast(cast) && mlirOperationGetNumOperands(cast) == 1;
  MlirValue input = hasInput ? mlirOperationGetOperand(cast, 0) : value;
  Operations ops = collectOperations(rewrite->root, MlirWalkPreOrder);
  MlirOperation found = NO_OPERATION;
  FOR_EACH (op, ops)
    if (!opIsReplaced(*op) && (!found.ptr || opIsDriversCast(found)))
      FOR_OPERANDS (operand, *op)
        if (mlirValueGetType(operand).ptr == mlirValueGetType(value).ptr &&
            (leadsTo(operand, value) || leadsTo(operand, input)))
          found = *op;
  free(ops.data);
  return found;
}

static const Author *authorOf(const Change *change) {
  return change && change->author ? authorAt(change->author) : NULL;
}

static const Author *replacerOf(MlirValue value) {
  MlirOperation op = definingOperation(value);
  if (!op.ptr)
    return authorOf(findChange(MlirConversionEraseBlock, mlirBlockArgumentGetOwner(value).ptr));
  return authorOf(opIsDriversCast(op) ? findChange(MlirConversionCreateCast, op.ptr)
                                      : findChange(MlirConversionReplaceOperation, op.ptr));
}

static void describeAuthorOrDriver(Text *text, const Author *author) {
  if (author)
    describeAuthor(text, author);
  else
    textFormat(text, "the conversion");
}

static MlirStringRef authorName(const Author *author) {
  return author ? mlirIdentifierStr(author->name) : stringRef("");
}

static void describeOrigin(Text *text, MlirValue value) {
  MlirOperation owner = ownerOfValue(value);
  if (!owner.ptr)
    textFormat(text, "the argument of an erased block");
  else if (mlirValueIsAOpResult(value))
    textFormat(text, "a result of %O%L", owner, placeOf(owner));
  else
    textFormat(text, "argument %d of %O%L", mlirBlockArgumentGetArgNumber(value), owner,
               placeOf(owner));
}

static void reportMissingTarget(const Disagreement *at, const Author *author) {
  MlirType from = mlirValueGetType(mlirOperationGetOperand(at->cast, 0));
  MlirType to = mlirValueGetType(at->taken);
  Text text = {0};
  textFormat(&text, "no target materialization turns %T into %T: ", from, to);
  describeAuthorOrDriver(&text, author);
  textFormat(&text, " takes ");
  describeOrigin(&text, at->given);
  textFormat(&text, " as %T, but it has the type %T; ", to, mlirValueGetType(at->given));
  if (mlirValueIsAOpResult(at->given))
    textFormat(&text, "let a pattern give that op the type %T too, and mark it illegal until then",
               to);
  else
    textFormat(
        &text,
        "convert that signature too, with addStructuralConversions or rewriter.convertRegionTypes");
  MlirOperation where = at->consumer.ptr ? at->consumer : at->cast;
  reportError(CODE_WITH("missing-materialization", {"pattern", authorName(author)}), placeOf(where),
              "%S, or add typeConverter.addTargetMaterialization", textRef(&text));
  if (at->producer.ptr)
    reportNote(placeOf(at->producer), "the value comes from here");
  free(text.data);
}

static void reportOldTypeNeeded(const Disagreement *at, const Author *author, MlirOperation where) {
  Text text = {0};
  textFormat(&text, "%O still needs the type %T, but ", where, mlirValueGetType(at->taken));
  describeAuthorOrDriver(&text, author);
  if (at->cast.ptr && mlirOperationGetNumOperands(at->cast) != 1)
    textFormat(&text, " has replaced its operand with %n", mlirOperationGetNumOperands(at->cast),
               "value");
  else
    textFormat(&text, " has replaced its operand with one of type %T", mlirValueGetType(at->given));
  bool isArgument = at->cast.ptr && at->given.ptr && mlirValueIsABlockArgument(at->given);
  bool lacksConverter =
      author && author->pattern && !author->pattern->typeConverter && !at->cast.ptr;
  reportError(
      CODE_WITH("old-type-needed", {"op", nameOf(where)}, {"pattern", authorName(author)}),
      placeOf(where),
      "%S; convert %O too, with a pattern and a rule that makes it illegal until then%s, or "
      "add typeConverter.add%sMaterialization%s",
      textRef(&text), where,
      mlirOperationHasStructuralPattern(where) || isNamed(where, "func.return") ||
              isNamed(where, "scf.yield")
          ? " (addStructuralConversions has both)"
          : "",
      isArgument ? "Argument" : "Source",
      lacksConverter ? " and give the pattern that typeConverter" : "");
  if (author && author->rootName.ptr)
    reportNote(author->rootPlace, "the value was replaced while this '%S' was converted",
               mlirIdentifierStr(author->rootName));
  free(text.data);
}

static void reportErased(MlirValue value, MlirOperation user, const Author *author) {
  Text text = {0};
  describeAuthorOrDriver(&text, author);
  MlirOperation op = definingOperation(value);
  reportError(
      CODE("still-used"), placeOf(op),
      "%S erases %O, whose result %O%L still uses; replace it instead, or convert that user too",
      textRef(&text), op, user, placeOf(user));
  reportNote(placeOf(user), "the user is here");
  free(text.data);
}

/// Returns false if the op that `author` has made takes no old operand.
static bool reportIfStale(MlirOperation op, const Author *author) {
  if (!author || !takesStaleValue(author, op))
    return false;
  Text text = {0};
  describeStaleUse(&text, author);
  reportError(CODE_WITH("old-operand", {"pattern", authorName(author)}), placeOf(op),
              "for the new %O, %S", op, textRef(&text));
  if (placeOfAuthor(author).ptr)
    reportNote(placeOfAuthor(author), "the pattern is here");
  free(text.data);
  return true;
}

void reportLeftover(MlirConversionFailure failure, MlirValue value) {
  const Author *author = replacerOf(value);
  Disagreement at = {.taken = value, .consumer = findLiveUser(value)};
  MlirOperation where = at.consumer.ptr ? at.consumer : ownerOfValue(value);
  where = where.ptr ? where : rewrite->root;
  if (failure == MlirConversionErasedValue) {
    reportErased(value, where, author);
    return;
  }
  if (failure != MlirConversionRetypedValue)
    at.cast = definingOperation(value);
  at.given = at.cast.ptr ? valueBehind(at.cast) : lastStandInFor(value);
  if (!at.given.ptr && mlirOperationGetNumOperands(at.cast) > 0)
    at.given = mlirOperationGetOperand(at.cast, 0);
  at.producer = at.given.ptr ? ownerOfValue(at.given) : NO_OPERATION;
  addToReport(&at);
  if (failure == MlirConversionTargetCast)
    reportMissingTarget(&at, author);
  else if (!reportIfStale(where, authorOf(lastChangeOf(where))))
    reportOldTypeNeeded(&at, author, where);
}

void reportInvalid(MlirOperation op, MlirLocation place, MlirStringRef message) {
  if (reportIfStale(op, op.ptr ? authorOf(lastChangeOf(op)) : NULL))
    reportNote(NO_LOCATION, "%S", message);
  else
    reportMadeInvalid(op, place, message);
}

void reportMadeInvalid(MlirOperation op, MlirLocation place, MlirStringRef message) {
  const Author *author = op.ptr ? authorOf(lastChangeOf(op)) : NULL;
  Text text = {0};
  describeAuthorOrDriver(&text, author);
  reportError(CODE_WITH("step-leaves-invalid-ir", {"name", authorName(author)}), place,
              "%S leaves invalid IR: %S", textRef(&text), message);
  if (author && placeOfAuthor(author).ptr)
    reportNote(placeOfAuthor(author), "the pattern is here");
  free(text.data);
}

static MlirWalkResult considerBereft(MlirOperation op, void *found) {
  bool isBereft = false;
  FOR_OPERANDS (operand, op)
    isBereft |= !operand.ptr;
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op); ++i)
    isBereft |= !mlirOperationGetSuccessor(op, i).ptr;
  if (isBereft)
    *(MlirOperation *)found = op;
  return isBereft ? MlirWalkResultInterrupt : MlirWalkResultAdvance;
}

/// Returns an op that has lost an operand or a successor, or null.
static MlirOperation findBereft(MlirOperation root) {
  MlirOperation found = NO_OPERATION;
  mlirOperationWalk(root, considerBereft, &found, MlirWalkPreOrder);
  return found;
}

/// New ops share their root's location, so the verifier's place alone does not tell which it means.
static MlirOperation findCulprit(MlirLocation place) {
  Operations ops = collectOperations(rewrite->root, MlirWalkPostOrder);
  MlirOperation likely = NO_OPERATION;
  FOR_EACH (op, ops) {
    if (mlirOperationGetLocation(*op).ptr != place.ptr)
      continue;
    if (lastChangeOf(*op)) {
      likely = *op;
      if (!verifiesQuietly(*op, NULL))
        break;
    }
    FOR_OPERANDS (operand, *op)
      if (!likely.ptr && ownerOfValue(operand).ptr && lastChangeOf(ownerOfValue(operand)))
        likely = ownerOfValue(operand);
  }
  free(ops.data);
  return likely;
}

void addRetypedToReport(MlirValue taken, MlirValue given, MlirOperation consumer) {
  addToReport(&(Disagreement){NO_OPERATION, given, taken, ownerOfValue(given), consumer});
}

void addCastToReport(MlirOperation cast) {
  MlirValue given = valueBehind(cast);
  Disagreement at = {.cast = cast, .producer = given.ptr ? ownerOfValue(given) : NO_OPERATION};
  FOR_RESULTS (result, cast)
    FOR_USES (use, result)
      if (!at.consumer.ptr || isNamed(at.consumer, castName))
        at.consumer = mlirOpOperandGetOwner(use);
  addToReport(&at);
}

static MlirWalkResult listIfCast(MlirOperation op, void *name) {
  if (mlirOperationGetName(op).ptr == name)
    addCastToReport(op);
  return MlirWalkResultAdvance;
}

bool checkConverted(void) {
  MlirOperation bereft = findBereft(rewrite->root);
  if (bereft.ptr) {
    Text message = {0};
    textFormat(
        &message,
        "%O uses a value or a block that has been erased, or whose replacement has another type",
        bereft);
    reportInvalid(bereft, placeOf(bereft), textRef(&message));
    free(message.data);
    return false;
  }
  Finding finding;
  activityBeginVerifying(rewrite->scope);
  bool isValid = verifiesQuietly(rewrite->scope, &finding);
  activityEnd();
  if (isValid) {
    rememberValid(rewrite->scope);
    mlirOperationWalk(rewrite->root, listIfCast, (void *)identifier(stringRef(castName)).ptr,
                      MlirWalkPreOrder);
  } else {
    reportInvalid(findCulprit(finding.location),
                  finding.found ? finding.location : placeOf(rewrite->root),
                  textRef(&finding.message));
  }
  free(finding.message.data);
  return isValid;
}
