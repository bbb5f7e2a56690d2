#include "core/patterns/reasons.h"

#include "core/ir/origins.h"
#include "core/patterns/pattern_module.h"
#include "mlir-c/BuiltinAttributes.h"

static const MlirPDLPosition *positionAt(const Match *match, int position) {
  return &match->pattern->plan.positions[position];
}

static void appendOperation(Text *text, Match *match, int position) {
  MlirOperation op = matchValueAt(match, position).op;
  if (position == 0)
    textFormat(text, "the op");
  else
    textFormat(text, "the %O%L", op, originOfOperation(op));
}

static void appendPart(Text *text, const MlirPDLPosition *at, const char *noun) {
  if (at->index < 0)
    textFormat(text, "the list of %ss", noun);
  else if (at->isRange)
    textFormat(text, "the range at %s %d", noun, at->index);
  else
    textFormat(text, "%s %d", noun, at->index);
}

/// Names a position as a reader of the IR would: "operand 0 of the 'arith.muli' on line 3".
static void appendPosition(Text *text, Match *match, int position) {
  const MlirPDLPosition *at = positionAt(match, position);
  switch (at->kind) {
  case MlirPDLPositionOperand:
  case MlirPDLPositionOperandGroup:
    appendPart(text, at, "operand");
    break;
  case MlirPDLPositionResult:
  case MlirPDLPositionResultGroup:
    appendPart(text, at, "result");
    break;
  case MlirPDLPositionAttribute:
    textFormat(text, "attribute '%S'", mlirStringAttrGetValue(at->attribute));
    break;
  case MlirPDLPositionType:
    textFormat(text, "the type of ");
    appendPosition(text, match, at->parent);
    return;
  case MlirPDLPositionConstraintResult: {
    MlirOperation call = match->pattern->plan.checks[at->check].constraint;
    textFormat(text, "result %d of constraint '%S'", at->index,
               mlirIdentifierStr(calledFunction(match->pattern->set, call)->name));
    return;
  }
  default:
    appendOperation(text, match, position);
    return;
  }
  if (at->parent > 0) {
    textFormat(text, " of ");
    appendOperation(text, match, at->parent);
  }
}

static void appendOrigin(Text *text, MlirValue value) {
  MlirOperation op = definingOperation(value);
  if (!op.ptr)
    textFormat(text, "block argument %d", mlirBlockArgumentGetArgNumber(value));
  else if (mlirOperationGetNumResults(op) == 1)
    textFormat(text, "the result of %O%L", op, originOfOperation(op));
  else
    textFormat(text, "result %d of %O%L", mlirOpResultGetResultNumber(value), op,
               originOfOperation(op));
}

static void appendFound(Text *text, Match *match, int position) {
  appendPosition(text, match, position);
  textFormat(text, " is ");
  pdlDescribe(text, matchValueAt(match, position), appendOrigin);
}

static bool isDefiningOperation(const Match *match, int position) {
  const MlirPDLPosition *at = positionAt(match, position);
  return at->kind == MlirPDLPositionOperation && at->parent >= 0 &&
         positionAt(match, at->parent)->kind != MlirPDLPositionForEach;
}

/// Appends what the pattern calls the op at `position`.
static void appendWantedOperation(Text *text, const Match *match, int position) {
  const MlirPDLMatchPlan *plan = &match->pattern->plan;
  for (int i = 0; i < plan->numChecks; ++i)
    if (plan->checks[i].kind == MlirPDLCheckOperationName && plan->checks[i].position == position) {
      textFormat(text, "'%S'", mlirStringAttrGetValue(plan->checks[i].expected));
      return;
    }
  textFormat(text, "an op");
}

static void describeWrongOperation(Text *text, Match *match, int position) {
  bool definesOperand = isDefiningOperation(match, position);
  if (definesOperand)
    appendFound(text, match, positionAt(match, position)->parent);
  else
    textFormat(text, "the op is %O", matchValueAt(match, position).op);
  textFormat(text,
             definesOperand ? ", the pattern asks for a result of " : ", the pattern asks for ");
  appendWantedOperation(text, match, position);
}

static void describeMissing(Text *text, Match *match, int position) {
  const MlirPDLPosition *at = positionAt(match, position);
  if (at->kind == MlirPDLPositionOperation) {
    describeWrongOperation(text, match, position);
    return;
  }
  appendPosition(text, match, position);
  bool isGroup = at->kind == MlirPDLPositionOperandGroup || at->kind == MlirPDLPositionResultGroup;
  textFormat(text, isGroup && !at->isRange ? " starts a group that is not a single value, the "
                                             "pattern asks for one after its range"
                                           : " does not exist, the pattern asks for it");
}

static void describeWrongAttribute(Text *text, Match *match, const MlirPDLCheck *check) {
  int owner = positionAt(match, check->position)->parent;
  MlirOperation op = matchValueAt(match, owner).op;
  if (isDefiningOperation(match, owner) &&
      mlirOperationHasTrait(op, MlirOperationTraitConstantLike)) {
    appendPosition(text, match, positionAt(match, owner)->parent);
    textFormat(text, " is the constant %A", matchValueAt(match, check->position).attribute);
  } else {
    appendFound(text, match, check->position);
  }
  textFormat(text, ", the pattern asks for %A", check->expected);
}

static void describeWrongCount(Text *text, Match *match, const MlirPDLCheck *check) {
  MlirOperation op = matchValueAt(match, check->position).op;
  bool ofOperands =
      check->kind == MlirPDLCheckOperandCount || check->kind == MlirPDLCheckOperandCountAtLeast;
  bool atLeast = check->kind == MlirPDLCheckOperandCountAtLeast ||
                 check->kind == MlirPDLCheckResultCountAtLeast;
  appendOperation(text, match, check->position);
  textFormat(text, " has %n, the pattern asks for %s%d",
             ofOperands ? mlirOperationGetNumOperands(op) : mlirOperationGetNumResults(op),
             ofOperands ? "operand" : "result", atLeast ? "at least " : "", check->number);
  if (check->kind == MlirPDLCheckResultCount && check->number == 0)
    textFormat(text, " (it lists no result types)");
}

static void describeInequality(Text *text, Match *match, const MlirPDLCheck *check) {
  // Upstream ties an operand to its defining op by comparing it with a result of that op.
  const MlirPDLPosition *at = positionAt(match, check->position);
  bool isResult = at->kind == MlirPDLPositionResult || at->kind == MlirPDLPositionResultGroup;
  appendFound(text, match, check->number);
  if (isResult && positionAt(match, at->parent)->parent == check->number) {
    textFormat(text, ", the pattern asks for exactly ");
    appendPosition(text, match, check->position);
    return;
  }
  textFormat(text, " and ");
  appendFound(text, match, check->position);
  textFormat(text, ", the pattern asks for them to be the same");
}

static void describeConstraint(Text *text, Match *match, MlirOperation call) {
  textFormat(text, "constraint '%S' said %s for ",
             mlirIdentifierStr(calledFunction(match->pattern->set, call)->name),
             pdlIsNegated(call) ? "yes" : "no");
  FOR_OPERANDS (handle, call) {
    textFormat(text, handleIndex > 0 ? ", " : "");
    pdlDescribe(text, matchValueOf(match, handle), appendOrigin);
  }
  textFormat(text, pdlIsNegated(call) ? ", the pattern asks for no" : "");
}

static void describeCheck(Text *text, Match *match, const MlirPDLCheck *check) {
  switch (check->kind) {
  case MlirPDLCheckIsNotNull:
    describeMissing(text, match, check->position);
    break;
  case MlirPDLCheckOperationName:
    describeWrongOperation(text, match, check->position);
    break;
  case MlirPDLCheckType:
    appendFound(text, match, check->position);
    textFormat(text, ", the pattern asks for ");
    pdlDescribe(text, pdlTypeLiteral(check->expected), appendOrigin);
    break;
  case MlirPDLCheckAttribute:
    describeWrongAttribute(text, match, check);
    break;
  case MlirPDLCheckEqualTo:
    describeInequality(text, match, check);
    break;
  case MlirPDLCheckConstraint:
    describeConstraint(text, match, check->constraint);
    break;
  default:
    describeWrongCount(text, match, check);
  }
}

/// Returns the op position of the loop, if `check` is one of those that pick a user in a loop.
static int userBeingPicked(const Match *match, int checkIndex) {
  const MlirPDLCheck *check = &match->pattern->plan.checks[checkIndex];
  int position = check->position;
  if (check->kind == MlirPDLCheckEqualTo && checkIndex + 1 < match->pattern->plan.numChecks &&
      check[1].kind == MlirPDLCheckIsNotNull &&
      check[1].position == positionAt(match, position)->parent)
    position = check[1].position;
  else if (check->kind != MlirPDLCheckOperationName)
    return -1;
  int parent = positionAt(match, position)->parent;
  return parent >= 0 && positionAt(match, parent)->kind == MlirPDLPositionForEach ? position : -1;
}

static int usedBy(const Match *match, int user) {
  return positionAt(match, positionAt(match, positionAt(match, user)->parent)->parent)->parent;
}

static MlirLocation locateInPattern(const Match *match, int position) {
  const MlirPDLMatchPlan *plan = &match->pattern->plan;
  for (; position >= 0; position = positionAt(match, position)->parent)
    for (int i = 0; i < plan->numBindings; ++i)
      if (plan->bindings[i].position == position)
        return mlirValueGetLocation(plan->bindings[i].handle);
  return match->pattern->location;
}

static MlirOperation locateInIR(Match *match, int position) {
  for (; position >= 0; position = positionAt(match, position)->parent) {
    MlirPDLValue value = matchValueAt(match, position);
    if (value.kind == MlirPDLValueOperation && value.ptr)
      return value.op;
  }
  return match->root;
}

static bool hasLaterOperand(const Match *match, const MlirPDLPosition *group) {
  for (int i = 0; i < match->pattern->plan.numPositions; ++i) {
    const MlirPDLPosition *other = positionAt(match, i);
    if (other->kind == group->kind && other->parent == group->parent && other->index > group->index)
      return true;
  }
  return false;
}

/// Where PDLL does not know an op's definition, an op that is written as an operand stands for all
/// its results. Returns the operands' position if that is why `check` fails, and -1 otherwise.
static int findRangeMeantAsValue(Match *match, const MlirPDLCheck *check) {
  const MlirPDLPosition *at = positionAt(match, check->position);
  bool comparesResults =
      check->kind == MlirPDLCheckEqualTo && at->kind == MlirPDLPositionResultGroup && at->index < 0;
  int definer = comparesResults ? at->parent : check->position;
  if (!isDefiningOperation(match, definer))
    return -1;
  int range = positionAt(match, definer)->parent;
  const MlirPDLPosition *group = positionAt(match, range);
  if (group->kind != MlirPDLPositionOperandGroup || !group->isRange)
    return -1;
  if (comparesResults)
    return range == check->number ? range : -1;
  bool isAboutDefiner =
      check->kind == MlirPDLCheckIsNotNull || check->kind == MlirPDLCheckOperationName;
  return isAboutDefiner && hasLaterOperand(match, group) && matchValueAt(match, range).count > 1
             ? range
             : -1;
}

static void adviseOneResult(Reason *reason, Match *match, const MlirPDLCheck *check, int range) {
  const MlirPDLPosition *group = positionAt(match, range);
  MlirValue first = matchValueAt(match, range).values[0];
  int number = mlirValueIsAOpResult(first) ? (int)mlirOpResultGetResultNumber(first) : 0;
  Text *text = &reason->sentence;
  // Then nothing is wrong with the op that defines the operand.
  bool isOnlyFault = check->kind == MlirPDLCheckEqualTo && hasLaterOperand(match, group);
  if (isOnlyFault)
    text->count = 0;
  textFormat(text, "%sadd `.%d` to pick one result (in PDL, `result %d of`)",
             isOnlyFault ? "" : "; ", number, number);
  reason->inPattern = locateInPattern(match, range);
  if (!isOnlyFault)
    return;
  textFormat(text,
             ": without it the pattern asks for all results of %O as a range, which takes in the "
             "later operands too",
             definingOperation(first));
  reason->inIR = locateInIR(match, range);
}

void describeRefusal(Reason *reason, const Call *call) {
  Text *text = &reason->sentence;
  text->count = 0;
  textFormat(text, "the pattern matches, but rewrite function '%S' declined: it returned false",
             mlirIdentifierStr(call->function->name));
  for (size_t i = 0; i < call->numArguments; ++i) {
    textFormat(text, i > 0 ? ", " : " for ");
    pdlDescribe(text, call->arguments[i], appendOrigin);
  }
  if (lastMatchFailure().length > 0)
    textFormat(text, " (%S)", lastMatchFailure());
  reason->inPattern = call->site;
}

void describeFailure(Match *match, int checkIndex, int loop) {
  const MlirPDLCheck *check = &match->pattern->plan.checks[checkIndex];
  Reason *reason = match->userData;
  Text *text = &reason->sentence;
  text->count = 0;

  int user = userBeingPicked(match, checkIndex);
  if (user >= 0 || loop >= 0) {
    int used = user >= 0 ? usedBy(match, user)
                         : positionAt(match, positionAt(match, loop)->parent)->parent;
    textFormat(text, "the pattern also asks for ");
    appendWantedOperation(text, match, user);
    textFormat(text, " that uses ");
    appendPosition(text, match, used);
    textFormat(text, " in the same way, and there is none");
    reason->inPattern = locateInPattern(match, user >= 0 ? user : used);
    reason->inIR = locateInIR(match, used);
    return;
  }
  describeCheck(text, match, check);
  reason->inPattern =
      check->constraint.ptr ? placeOf(check->constraint) : locateInPattern(match, check->position);
  reason->inIR = locateInIR(match, check->position);
  int range = findRangeMeantAsValue(match, check);
  if (range >= 0)
    adviseOneResult(reason, match, check, range);
}
