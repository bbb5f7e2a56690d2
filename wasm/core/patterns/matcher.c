#include "core/patterns/matcher.h"

#include "core/boundary/diagnostics.h"
#include "core/patterns/callbacks.h"
#include "core/patterns/pattern_module.h"
#include "mlir-c/BuiltinAttributes.h"

static MlirPDLValue operationValue(MlirOperation op) {
  return (MlirPDLValue){.kind = MlirPDLValueOperation, .op = op};
}

static MlirValue firstValueOf(MlirPDLValue values) {
  if (values.kind == MlirPDLValueValue)
    return values.value;
  return values.ptr && values.count > 0 ? values.values[0] : (MlirValue){NULL};
}

MlirPDLValue matchValueOf(Match *match, MlirValue handle) {
  const MlirPDLBinding *binding = match->pattern->plan.bindings;
  while (binding->handle.ptr != handle.ptr)
    ++binding;
  return matchValueAt(match, binding->position);
}

static HostAnswer askConstraint(Match *match, int checkIndex) {
  if (match->constraintResults[checkIndex])
    return HostSaidYes;
  MlirOperation op = match->pattern->plan.checks[checkIndex].constraint;
  Arena arena = {0};
  MlirPDLValue *arguments =
      arenaAllocate(&arena, mlirOperationGetNumOperands(op), sizeof *arguments);
  Call call = {calledFunction(match->pattern->set, op),
               placeOf(op),
               arguments,
               mlirOperationGetNumOperands(op),
               pdlResultKinds(&arena, op),
               mlirOperationGetNumResults(op),
               match->isSpeculative};
  HostAnswer answer = HostSaidYes;
  FOR_OPERANDS (handle, op) {
    arguments[handleIndex] = matchValueOf(match, handle);
    answer = arguments[handleIndex].ptr ? answer : HostSaidNo;
  }

  MlirPDLValue *results = calloc(call.numResults + 1, sizeof *results);
  if (answer == HostSaidYes)
    answer = errorIsPending() ? HostFailed : callFunction(&call, results);
  if (answer == HostSaidYes)
    match->constraintResults[checkIndex] = results;
  else
    free(results);
  arenaDestroy(&arena);
  return answer;
}

static MlirPDLValue constraintResult(Match *match, const MlirPDLPosition *at) {
  if (!match->loopOps && askConstraint(match, at->check) == HostSaidYes)
    return match->constraintResults[at->check][at->index];
  MlirOperation constraint = match->pattern->plan.checks[at->check].constraint;
  return (MlirPDLValue){.kind = pdlKindOf(mlirOperationGetResult(constraint, at->index))};
}

static MlirPDLValue partOfOperation(const Match *match, const MlirPDLPosition *at,
                                    MlirOperation op) {
  if (at->kind == MlirPDLPositionAttribute) {
    MlirStringRef name = mlirStringAttrGetValue(at->attribute);
    return (MlirPDLValue){.kind = MlirPDLValueAttribute,
                          .ptr = op.ptr ? mlirOperationGetAttributeByName(op, name).ptr : NULL};
  }
  MlirPDLValue part = {.kind = at->isRange ? MlirPDLValueValueRange : MlirPDLValueValue};
  if (!op.ptr)
    return part;

  bool ofResults = at->kind == MlirPDLPositionResult || at->kind == MlirPDLPositionResultGroup;
  ValueList all = ofResults ? pdlResults(op) : pdlOperands(op);
  if (!ofResults && match->rootOperands && op.ptr == match->root.ptr)
    all = *match->rootOperands;
  if (at->kind == MlirPDLPositionOperandGroup || at->kind == MlirPDLPositionResultGroup)
    return pdlGroup(op, ofResults, all, at->index, at->isRange);
  if ((size_t)at->index < all.count)
    part.value = all.data[at->index];
  return part;
}

MlirPDLValue matchValueAt(Match *match, int position) {
  const MlirPDLPosition *at = &match->pattern->plan.positions[position];
  switch (at->kind) {
  case MlirPDLPositionOperation: {
    if (at->parent < 0)
      return operationValue(match->root);
    MlirPDLValue parent = matchValueAt(match, at->parent);
    if (parent.kind == MlirPDLValueOperation)
      return parent;
    MlirValue value = firstValueOf(parent);
    return operationValue(value.ptr ? definingOperation(value) : NO_OPERATION);
  }
  case MlirPDLPositionForEach:
    return operationValue(match->loops[position]);
  case MlirPDLPositionUsers:
    return (MlirPDLValue){.kind = MlirPDLValueValue,
                          .value = firstValueOf(matchValueAt(match, at->parent))};
  case MlirPDLPositionType:
    return pdlTypeOf(matchValueAt(match, at->parent));
  case MlirPDLPositionAttributeLiteral:
    return (MlirPDLValue){.kind = MlirPDLValueAttribute, .attribute = at->attribute};
  case MlirPDLPositionTypeLiteral:
    return pdlTypeLiteral(at->attribute);
  case MlirPDLPositionConstraintResult:
    return constraintResult(match, at);
  default:
    return partOfOperation(match, at, matchValueAt(match, at->parent).op);
  }
}

static bool involvesConstraint(const MlirPDLMatchPlan *plan, const MlirPDLCheck *check) {
  return check->kind == MlirPDLCheckConstraint ||
         plan->positions[check->position].kind == MlirPDLPositionConstraintResult ||
         (check->kind == MlirPDLCheckEqualTo &&
          plan->positions[check->number].kind == MlirPDLPositionConstraintResult);
}

static bool holds(Match *match, int checkIndex) {
  const MlirPDLCheck *check = &match->pattern->plan.checks[checkIndex];
  if (match->loopOps && involvesConstraint(&match->pattern->plan, check))
    return true;
  if (check->kind == MlirPDLCheckConstraint)
    return askConstraint(match, checkIndex) ==
           (pdlIsNegated(check->constraint) ? HostSaidNo : HostSaidYes);

  MlirPDLValue found = matchValueAt(match, check->position);
  if (check->kind == MlirPDLCheckEqualTo)
    return pdlEqual(found, matchValueAt(match, check->number));
  if (!found.ptr)
    return false;
  switch (check->kind) {
  case MlirPDLCheckOperationName:
    return mlirOperationGetName(found.op).ptr == check->expected.ptr;
  case MlirPDLCheckType:
    return pdlEqual(found, pdlTypeLiteral(check->expected));
  case MlirPDLCheckAttribute:
    return found.ptr == check->expected.ptr;
  case MlirPDLCheckOperandCountAtLeast:
    return mlirOperationGetNumOperands(found.op) >= check->number;
  case MlirPDLCheckOperandCount:
    return mlirOperationGetNumOperands(found.op) == check->number;
  case MlirPDLCheckResultCountAtLeast:
    return mlirOperationGetNumResults(found.op) >= check->number;
  case MlirPDLCheckResultCount:
    return mlirOperationGetNumResults(found.op) == check->number;
  default:
    return true;
  }
}

/// Returns the outermost loop on the way to `position` that is not yet at an op, or -1.
static int findIdleLoop(const Match *match, int position) {
  int idle = -1;
  for (; position >= 0; position = match->pattern->plan.positions[position].parent)
    if (match->pattern->plan.positions[position].kind == MlirPDLPositionForEach &&
        !match->loops[position].ptr)
      idle = position;
  return idle;
}

static bool fail(Match *match, int check, int loop) {
  if (check > match->furthestFailure && match->onFailure && !errorIsPending()) {
    match->furthestFailure = check;
    match->onFailure(match, check, loop);
  }
  return false;
}

static void forgetConstraintResults(Match *match) {
  for (int i = 0; i < match->pattern->plan.numChecks; ++i) {
    free(match->constraintResults[i]);
    match->constraintResults[i] = NULL;
  }
}

static bool matchFrom(Match *match, int firstCheck);

static bool tryInLoop(Match *match, int loop, MlirOperation op, int check) {
  forgetConstraintResults(match);
  match->loops[loop] = op;
  match->openLoops++;
  if (matchFrom(match, check))
    return true;
  match->openLoops--;
  match->loops[loop] = NO_OPERATION;
  return false;
}

static bool runLoop(Match *match, int loop, int check) {
  if (match->loopOps) {
    // The bytecode nearly always nests its loops in this order, so the first try is the right one.
    for (size_t i = 0; i < match->numLoopOps; ++i)
      if (tryInLoop(match, loop, match->loopOps[(match->openLoops + i) % match->numLoopOps].op,
                    check))
        return true;
    return false;
  }
  MlirValue used = matchValueAt(match, match->pattern->plan.positions[loop].parent).value;
  if (!used.ptr || !mlirValueGetFirstUse(used).ptr)
    return fail(match, check, loop);
  FOR_USES (use, used)
    if (tryInLoop(match, loop, mlirOpOperandGetOwner(use), check))
      return true;
  return false;
}

static bool matchFrom(Match *match, int firstCheck) {
  const MlirPDLMatchPlan *plan = &match->pattern->plan;
  for (int i = firstCheck; i < plan->numChecks; ++i) {
    int loop = findIdleLoop(match, plan->checks[i].position);
    if (loop < 0 && plan->checks[i].kind == MlirPDLCheckEqualTo)
      loop = findIdleLoop(match, plan->checks[i].number);
    if (loop >= 0)
      return runLoop(match, loop, i);
    if (!holds(match, i))
      return fail(match, i, -1);
  }
  return true;
}

bool matchRun(Match *match) {
  const MlirPDLMatchPlan *plan = &match->pattern->plan;
  match->loops = calloc(plan->numPositions, sizeof *match->loops);
  match->constraintResults =
      (MlirPDLValue **)calloc(plan->numChecks + 1, sizeof *match->constraintResults);
  match->furthestFailure = -1;
  bool hasNothingToFind = match->loopOps && match->numLoopOps == 0;
  return hasNothingToFind || matchFrom(match, 0);
}

void matchEnd(Match *match) {
  forgetConstraintResults(match);
  free(match->loops);
  free((void *)match->constraintResults);
}

bool wouldMatch(const Pattern *pattern, MlirOperation op, const ValueList *operands) {
  Match match = {.pattern = pattern, .root = op, .rootOperands = operands, .isSpeculative = true};
  bool matched = matchRun(&match);
  matchEnd(&match);
  return matched;
}

Binding matchBinding(Match *match, int index) {
  const MlirPDLBinding *planned = &match->pattern->plan.bindings[index];
  Binding binding = {matchValueAt(match, planned->position), mlirValueGetLocation(planned->handle),
                     NO_OPERATION};
  if (binding.value.kind == MlirPDLValueOperation)
    binding.op = binding.value.op;
  else if (binding.value.ptr && binding.value.kind == MlirPDLValueValue)
    binding.op = definingOperation(binding.value.value);
  return binding;
}
