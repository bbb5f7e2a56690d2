#include "core/patterns/pattern_errors.h"

#include "core/boundary/diagnostics.h"
#include "core/ir/context.h"
#include "core/ir/pdl_values.h"
#include "core/patterns/pattern_module.h"
#include "core/support/map.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/Dialect/PDL.h"
#include "mlir-c/Interfaces.h"

static bool refuse(MlirOperation at, const char *problem) {
  MlirOperation pattern = at;
  while (!isNamed(pattern, "pdl.pattern"))
    pattern = mlirOperationGetParentOperation(pattern);
  MlirAttribute name = attributeOf(pattern, "sym_name");
  return name.ptr ? reportError(CODE("invalid-pattern"), placeOf(at), "pattern '%S' %s",
                                mlirStringAttrGetValue(name), problem)
                  : reportError(CODE("invalid-pattern"), placeOf(at), "this pattern %s", problem);
}

static bool isLiteral(MlirOperation op) {
  return (isNamed(op, "pdl.attribute") && attributeOf(op, "value").ptr) ||
         (isNamed(op, "pdl.type") && attributeOf(op, "constantType").ptr) ||
         (isNamed(op, "pdl.types") && attributeOf(op, "constantTypes").ptr);
}

static bool isTypeVariable(MlirOperation op) {
  return (isNamed(op, "pdl.type") || isNamed(op, "pdl.types")) && !isLiteral(op);
}

static bool isConstraint(MlirOperation op) { return isNamed(op, "pdl.apply_native_constraint"); }

static bool checkShape(MlirOperation op) {
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region)
      if (mlirBlockGetNumArguments(block) > 0)
        return refuse(op, "has block arguments, which mean nothing in PDL; remove them");
  if (pdlOperationName(op).data && pdlOperationName(op).length == 0)
    return refuse(op, "names an op with an empty string; leave the name out to match any op");
  if (isNamed(op, "pdl.pattern") && isNamed(mlirOperationGetParentOperation(op), "pdl.pattern"))
    return refuse(op, "is nested in another pattern; move it to the top level");
  if (isNamed(op, "pdl.pattern") && isNamed(mlirOperationGetParentOperation(op), "pdl.rewrite"))
    return refuse(op, "is nested in a rewrite; move it to the top level");

  FOR_RESULTS (result, op) {
    MlirType type = mlirValueGetType(result);
    if (mlirTypeIsAPDLRangeType(type) &&
        !mlirTypeIsAPDLTypeType(mlirPDLRangeTypeGetElementType(type)) &&
        !mlirTypeIsAPDLValueType(mlirPDLRangeTypeGetElementType(type)))
      return refuse(op, "has a range of ops or attributes; a range holds values or types");
    if (isConstraint(op) && pdlIsNegated(op) && mlirValueGetFirstUse(result).ptr)
      return refuse(op, "uses a result of a negated constraint, which has none when it says no; "
                        "use a second constraint instead");
  }
  return true;
}

/// Marks what the matcher finds by going from `op` to its operands, attributes and types.
static void markBound(MlirOperation op, Map *bound) {
  if (mapGet(bound, pointerKey(op.ptr)))
    return;
  mapSet(bound, pointerKey(op.ptr), 1);
  if (!isConstraint(op))
    FOR_OPERANDS (operand, op)
      markBound(definingOperation(operand), bound);
}

static bool checkHandlesAreBound(MlirBlock matcher) {
  Map bound = {0};
  FOR_OPERATIONS (op, matcher)
    if (isNamed(op, "pdl.operation"))
      markBound(op, &bound);

  bool valid = true;
  FOR_OPERATIONS (op, matcher) {
    if (!valid || isLiteral(op) || mapGet(&bound, pointerKey(op.ptr)))
      continue;
    if (isNamed(op, "pdl.attribute"))
      valid =
          refuse(op, "has an attribute that no matched op binds; give it a value, or make it an "
                     "attribute of a matched op");
    else if (isTypeVariable(op))
      valid = refuse(op, "has a type that nothing binds; give it a value, or make it the type of a "
                         "matched result, operand or attribute");
    else if (isNamed(op, "pdl.operand") || isNamed(op, "pdl.operands"))
      valid =
          refuse(op, "has a value that no matched op binds; make it an operand of a matched op");
  }
  mapClear(&bound);
  return valid;
}

static bool carriesValues(MlirValue handle) {
  MlirPDLValueKind kind = pdlKindOf(handle);
  return kind == MlirPDLValueValue || kind == MlirPDLValueValueRange ||
         kind == MlirPDLValueOperation;
}

static bool isLink(MlirOperation user) {
  return isNamed(mlirOperationGetParentOperation(user), "pdl.pattern") &&
         (isNamed(user, "pdl.operation") || isNamed(user, "pdl.result") ||
          isNamed(user, "pdl.results"));
}

/// Marks the handles that the matcher can reach from `handle` along the use-def chains of the IR.
static void markConnected(MlirValue handle, Map *connected) {
  if (!carriesValues(handle) || mapGet(connected, pointerKey(handle.ptr)))
    return;
  mapSet(connected, pointerKey(handle.ptr), 1);
  if (isLink(definingOperation(handle)))
    FOR_OPERANDS (operand, definingOperation(handle))
      markConnected(operand, connected);
  FOR_USES (use, handle)
    if (isLink(mlirOpOperandGetOwner(use)))
      markConnected(mlirOperationGetResult(mlirOpOperandGetOwner(use), 0), connected);
}

static bool checkOperationsAreConnected(MlirBlock matcher) {
  Map connected = {0};
  bool valid = true;
  FOR_OPERATIONS (op, matcher) {
    if (!valid || !isNamed(op, "pdl.operation"))
      continue;
    MlirValue handle = mlirOperationGetResult(op, 0);
    if (connected.count == 0)
      markConnected(handle, &connected);
    if (!mapGet(&connected, pointerKey(handle.ptr)))
      valid =
          refuse(op, "has an op that is not connected to the others, so the matcher cannot find "
                     "it; let it share an operand with one, or use its result");
  }
  mapClear(&connected);
  return valid;
}

static bool canInferResults(MlirOperation op) {
  if (mlirOperationImplementsInterfaceStatic(pdlOperationName(op), theContext,
                                             mlirInferTypeOpInterfaceTypeID()))
    return true;
  // An op that replaces another takes its types, if that one exists by then.
  FOR_USES (use, mlirOperationGetResult(op, 0)) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    if (!isNamed(user, "pdl.replace") || mlirOpOperandGetOperandNumber(use) == 0)
      continue;
    MlirOperation replaced = definingOperation(mlirOperationGetOperand(user, 0));
    MlirOperation later = op;
    while (later.ptr && later.ptr != replaced.ptr)
      later = mlirOperationGetNextInBlock(later);
    if (!later.ptr)
      return true;
  }
  return false;
}

/// A type variable of the rewrite gets its value from the first new op that has it as a result
/// type.
static bool checkRewriteTypes(MlirBlock rewrite) {
  Map unknown = {0};
  bool valid = true;
  FOR_OPERATIONS (op, rewrite) {
    if (isTypeVariable(op))
      mapSet(&unknown, pointerKey(mlirOperationGetResult(op, 0).ptr), 1);
    FOR_OPERANDS (operand, op)
      if (valid && mapRemove(&unknown, pointerKey(operand.ptr)) &&
          !(isNamed(op, "pdl.operation") && canInferResults(op)))
        valid =
            refuse(op, "uses a type that nothing has given a value and that cannot be inferred; "
                       "give it a value, or bind it in the match");
  }
  mapClear(&unknown);
  return valid;
}

bool checkPatternCanBeLowered(MlirOperation pattern) {
  Operations ops = collectOperations(pattern, MlirWalkPreOrder);
  bool valid = true;
  FOR_EACH (op, ops)
    valid = valid && checkShape(*op);
  free(ops.data);

  MlirBlock matcher = bodyOf(pattern);
  MlirBlock rewrite = bodyOf(mlirBlockGetLastOperation(matcher));
  return valid && checkHandlesAreBound(matcher) && checkOperationsAreConnected(matcher) &&
         (!rewrite.ptr || checkRewriteTypes(rewrite));
}
