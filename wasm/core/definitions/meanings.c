#include "core/definitions/meanings.h"

#include "capi/Folding.h"
#include "core/boundary/exports.h"
#include "core/definitions/definitions.h"
#include "core/ir/context.h"
#include "core/irdl/signatures.h"
#include "core/queries/symbols.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

MlirIdentifier calleeNameOf(MlirOperation op) {
  MlirAttribute callee = attributeOf(op, "callee");
  return callee.ptr && mlirAttributeIsAFlatSymbolRef(callee)
             ? identifier(mlirFlatSymbolRefAttrGetValue(callee))
             : (MlirIdentifier){NULL};
}

static bool isCall(MlirOperation op) {
  MlirIdentifier name = calleeNameOf(op);
  MlirOperation module = op;
  while (name.ptr && module.ptr && !isNamed(module, "builtin.module"))
    module = mlirOperationGetParentOperation(module);
  if (!name.ptr || !module.ptr || mlirOperationGetNumRegions(op) > 0)
    return false;
  FOR_OPERATIONS (callee, bodyOf(module))
    if (symbolNameOf(callee).ptr == name.ptr)
      return isFunction(callee) && !isNamed(callee, "llvm.func") &&
             mlirFunctionTypeGetNumInputs(functionTypeOf(callee)) ==
                 mlirOperationGetNumOperands(op) &&
             mlirFunctionTypeGetNumResults(functionTypeOf(callee)) ==
                 mlirOperationGetNumResults(op);
  return false;
}

static bool isConstantOfNumbers(MlirOperation op) {
  if (!mlirOperationHasTrait(op, MlirOperationTraitConstantLike) ||
      mlirOperationGetNumResults(op) != 1)
    return false;
  MlirAttribute value = mlirValueGetConstant(mlirOperationGetResult(op, 0));
  return value.ptr && (mlirAttributeIsAInteger(value) || mlirAttributeIsAFloat(value) ||
                       mlirAttributeIsAElements(value));
}

Meaning meaningOf(MlirOperation op) {
  const OpDefinition *definition = opNamed(mlirOperationGetName(op));
  MlirOperation parent = mlirOperationGetParentOperation(op);
  if (isFunction(op) && isNamed(parent, "builtin.module"))
    return isNamed(op, "func.func") || isNamed(op, "llvm.func") ? MeansWhatItIs : MeansFunction;
  if (!definition && !signatureNamed(mlirOperationGetName(op)))
    return MeansWhatItIs;
  if (mlirOperationHasTrait(op, MlirOperationTraitTerminator))
    return isFunction(parent) && mlirOperationGetNumSuccessors(op) == 0 ? MeansReturn
                                                                        : MeansWhatItIs;
  if (isNamed(parent, "builtin.module"))
    return MeansWhatItIs;
  if (definition && definition->evaluate.callback)
    return MeansHook;
  if (definition && definition->bufferize.callback)
    return MeansWhatItIs;
  return isConstantOfNumbers(op) ? MeansConstant : isCall(op) ? MeansCall : MeansNothing;
}

IdentifierList labModuleListOpsWithoutMeaning(MlirOperation module) {
  Names names = {0};
  Map seen = {0};
  Operations ops = collectOperations(module, MlirWalkPreOrder);
  FOR_EACH (op, ops) {
    MlirIdentifier name = mlirOperationGetName(*op);
    if (mapGet(&seen, pointerKey(name.ptr)))
      continue;
    bool isOwn = opNamed(name) || signatureNamed(name);
    bool lacksMeaning = isOwn ? meaningOf(*op) == MeansNothing
                              : !mlirContextIsRegisteredOperation(theContext, nameOf(*op));
    if (lacksMeaning)
      PUSH(names, name);
    if (lacksMeaning || !isOwn)
      mapSet(&seen, pointerKey(name.ptr), 1);
  }
  resultListBegin();
  FOR_EACH (name, names)
    resultListAdd(name->ptr);
  mapClear(&seen);
  free(ops.data);
  free(names.data);
  return RESULT_LIST(IdentifierList);
}
