#include "core/patterns/pattern_module.h"

#include "capi/PDL.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/includes.h"
#include "core/ir/nesting.h"
#include "core/ir/validity.h"
#include "core/irdl/signatures.h"
#include "core/modules/modules.h"
#include "core/patterns/pattern_errors.h"
#include "core/verification/verification.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/Interfaces.h"

/// Upstream's bytecode has 16-bit indices, and its lowering recurses over patterns and checks.
enum { MAX_PATTERNS = 1000, MAX_OPS_IN_PATTERN = 500, MAX_OPS_IN_ALL_PATTERNS = 30000 };

MlirStringRef pdlOperationName(MlirOperation op) {
  MlirAttribute name =
      isNamed(op, "pdl.operation") ? attributeOf(op, "opName") : (MlirAttribute){NULL};
  if (!name.ptr)
    return (MlirStringRef){0};
  MlirStringRef text = mlirStringAttrGetValue(name);
  return text.data ? text : stringRef("");
}

bool pdlIsCall(MlirOperation op) {
  return isNamed(op, "pdl.apply_native_constraint") || isNamed(op, "pdl.apply_native_rewrite") ||
         (isNamed(op, "pdl.rewrite") && attributeOf(op, "name").ptr);
}

bool pdlIsNegated(MlirOperation constraint) {
  MlirAttribute negated = attributeOf(constraint, "isNegated");
  return negated.ptr && mlirBoolAttrGetValue(negated);
}

static MlirWalkResult prepare(MlirOperation op, void *userData) {
  (void)userData;
  // An op of a dialect that is not loaded counts as unregistered: it has no inferred result types,
  // and is created as an op that never verifies.
  if (pdlOperationName(op).data)
    loadDialectOfName(pdlOperationName(op));
  if (stringStartsWith(nameOf(op), "pdl_interp."))
    reportError(CODE("invalid-pattern"), placeOf(op),
                "hand-written pdl_interp cannot be checked, so it is not run; write "
                "the pattern in PDL or PDLL");
  else if (isNamed(op, "pdl.pattern") && countOperations(op) > MAX_OPS_IN_PATTERN)
    reportError(CODE("limit-exceeded"), placeOf(op),
                "this pattern has more than %d PDL ops, which is the limit", MAX_OPS_IN_PATTERN);
  return errorIsPending() ? MlirWalkResultInterrupt : MlirWalkResultAdvance;
}

static bool verifyPatterns(MlirOperation module) {
  mlirOperationWalk(module, prepare, NULL, MlirWalkPreOrder);
  forgetValidityOf(module);
  return !errorIsPending() && ensureValid(module);
}

MlirOperation labPDLParse(MlirStringRef source, MlirStringRef sourceName) {
  MlirOperation module = parseUnverifiedModule(source, sourceName);
  if (module.ptr)
    verifyPatterns(module);
  return adoptModule(module);
}

/// PDLL knows only the `.td` files that it includes, and not what PDL does with a replacement.
static bool getsResultTypes(MlirOperation op) {
  FOR_USES (use, mlirOperationGetResult(op, 0))
    if (isNamed(mlirOpOperandGetOwner(use), "pdl.replace") &&
        mlirOpOperandGetOperandNumber(use) > 0)
      return true;
  MlirStringRef name = pdlOperationName(op);
  return name.data && labContextIsRegisteredOperation(name) &&
         (fixedNumberOfValues(name, true) == 0 ||
          mlirOperationImplementsInterfaceStatic(name, theContext,
                                                 mlirInferTypeOpInterfaceTypeID()));
}

MlirOperation labPDLLCompile(MlirStringRef source, MlirStringRef sourceName) {
  if (!checkNesting(source, sourceName))
    return NO_OPERATION;
  beginIncludes(true);
  DiagnosticCode outer = codeUpstreamAs(CODE("mlir-pdll"));
  MlirOperation module = mlirPDLLCompile(theContext, source, sourceName, namedSignatures.data,
                                         namedSignatures.count, getsResultTypes, NULL);
  codeUpstreamAs(outer);
  if (module.ptr)
    verifyPatterns(module);
  else if (!errorIsPending())
    reportError(CODE("mlir-pdll"), mlirLocationFileLineColGet(theContext, sourceName, 1, 1),
                "this PDLL does not compile, and its compiler does not say why");
  if (includesRanOut())
    reportNote(NO_LOCATION, "at most %d files can be included; does one include itself?",
               MAX_INCLUDES);
  return adoptModule(module);
}

static MlirWalkResult refuseNestedPattern(MlirOperation op, void *outer) {
  if (!isNamed(op, "pdl.pattern"))
    return MlirWalkResultAdvance;
  reportError(CODE("invalid-pattern"), placeOf(op),
              "this pattern is nested in a %O, where MLIR does not look for it; move "
              "it to the top level",
              *(MlirOperation *)outer);
  return MlirWalkResultInterrupt;
}

static void removeOtherOperations(MlirOperation module) {
  MlirBlock others = mlirBlockCreate(0, NULL, NULL);
  for (MlirOperation next = mlirBlockGetFirstOperation(bodyOf(module)); next.ptr;) {
    MlirOperation op = next;
    next = mlirOperationGetNextInBlock(op);
    if (isNamed(op, "pdl.pattern"))
      continue;
    mlirOperationWalk(op, refuseNestedPattern, &op, MlirWalkPreOrder);
    if (!errorIsPending() && !mlirBlockGetFirstOperation(others).ptr)
      reportWarning(CODE("not-a-pattern"), placeOf(op),
                    "%O is not a pattern, and is ignored; is this the right file?", op);
    mlirOperationRemoveFromParent(op);
    mlirBlockAppendOwnedOperation(others, op);
  }
  mlirBlockDestroy(others);
}

MlirOperation cloneCheckedPatterns(MlirOperation module) {
  if (!verifyPatterns(module) || !checkPatternTotals(module))
    return NO_OPERATION;
  MlirOperation copy = mlirOperationClone(module);
  removeOtherOperations(copy);
  mlirPDLEraseDeadOperations(copy);
  FOR_OPERATIONS (pattern, bodyOf(copy))
    checkPatternCanBeLowered(pattern);
  if (!errorIsPending())
    return copy;
  mlirOperationDestroy(copy);
  return NO_OPERATION;
}

bool checkPatternTotals(MlirOperation module) {
  size_t patterns = 0;
  size_t ops = 0;
  FOR_OPERATIONS (pattern, bodyOf(module)) {
    if (!isNamed(pattern, "pdl.pattern"))
      continue;
    ops += countOperations(pattern);
    if (++patterns > MAX_PATTERNS || ops > MAX_OPS_IN_ALL_PATTERNS)
      return reportError(CODE("limit-exceeded"), placeOf(pattern),
                         "a set holds at most %d PDL patterns with %d PDL ops in "
                         "all, and this one passes that limit; apply them in several sets",
                         MAX_PATTERNS, MAX_OPS_IN_ALL_PATTERNS);
  }
  return true;
}

MlirOperation labPDLLower(MlirOperation module) {
  MlirOperation copy = cloneCheckedPatterns(module);
  if (copy.ptr && mlirBlockGetFirstOperation(bodyOf(copy)).ptr)
    mlirPDLLowerToInterpreter(copy);
  return adoptModule(copy);
}
