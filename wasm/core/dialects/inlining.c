#include "core/dialects/inlining.h"

#include "core/dialects/folding.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

static bool checkHasInliner(MlirStringRef dialect, MlirOperation obstacle) {
  if (!dialectNamed(dialect)->isInlinable && isFirstWarning(dialect, "inliner"))
    reportWarning(CODE_WITH("hook-needed", {"hook", stringRef("inliner")}), placeOf(obstacle),
                  "this %O keeps a call from being inlined, as dialect '%S' has no inliner; give "
                  "it one with addDialectHooks(%j, { inliner: true })",
                  obstacle, dialect, dialect);
  return dialectNamed(dialect)->isInlinable;
}

static bool allows(const Hook *hook, MlirOperation op, MlirOperation callee) {
  MlirPDLValue arguments[] = {opArgument(op), opArgument(callee)};
  return !hook->callback ||
         askHook(hook, placeOf(op), arguments, callee.ptr ? 2 : 1, NULL) == HostSaidYes;
}

/// The inliner takes for granted what a verifier in C++ would have seen to.
static bool checkReturns(MlirOperation function, MlirBlock block) {
  MlirOperation last = mlirBlockGetLastOperation(block);
  MlirAttribute declared = attributeOf(function, "function_type");
  if (!declared.ptr || !mlirAttributeIsAType(declared) ||
      !mlirTypeIsAFunction(mlirTypeAttrGetValue(declared)))
    return true;
  intptr_t count = mlirFunctionTypeGetNumResults(mlirTypeAttrGetValue(declared));
  if (last.ptr && mlirOperationHasTrait(last, MlirOperationTraitTerminator) &&
      mlirOperationGetNumResults(last) == 0 &&
      (mlirOperationGetNumSuccessors(last) > 0 || mlirOperationGetNumOperands(last) == count))
    return true;
  if (isFirstWarning(nameOf(function), "returns"))
    reportWarning(CODE("not-inlined"), placeOf(last.ptr ? last : function),
                  "this %O is not inlined: a block of it does not end by returning %n", function,
                  count, "value");
  return false;
}

bool mayInline(MlirStringRef dialect, MlirOperation op, MlirOperation callee) {
  if (!checkHasInliner(dialect, op))
    return false;
  const DialectDefinition *definition = dialectNamed(dialect);
  if (!callee.ptr)
    return (!mlirOperationHasTrait(op, MlirOperationTraitTerminator) ||
            checkReturns(mlirOperationGetParentOperation(op), mlirOperationGetBlock(op))) &&
           allows(&definition->isLegalToInline, op, callee);
  FOR_REGIONS (region, callee)
    FOR_BLOCKS (block, region)
      if (regionIndex == 0 && !checkReturns(callee, block))
        return false;
  return allows(&definition->isLegalToInlineCall, op, callee);
}

bool mayInlineInto(MlirStringRef dialect, MlirOperation owner) {
  return checkHasInliner(dialect, owner) &&
         allows(&dialectNamed(dialect)->isLegalToInlineInto, owner, NO_OPERATION);
}
