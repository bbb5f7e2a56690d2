#include "core/queries/symbols.h"

#include "capi/LLVM.h"
#include "core/ir/context.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

MlirIdentifier symbolNameOf(MlirOperation op) {
  MlirAttribute name = attributeOf(op, "sym_name");
  return name.ptr && mlirAttributeIsAString(name) ? identifier(mlirStringAttrGetValue(name))
                                                  : (MlirIdentifier){NULL};
}

bool isFunction(MlirOperation op) {
  if (!op.ptr || isNamed(op, "func.func") || isNamed(op, "llvm.func"))
    return op.ptr != NULL;
  MlirAttribute type = attributeOf(op, "function_type");
  return type.ptr && mlirAttributeIsAType(type) &&
         mlirTypeIsAFunction(mlirTypeAttrGetValue(type)) && symbolNameOf(op).ptr &&
         mlirOperationGetNumRegions(op) == 1 && !stringStartsWith(nameOf(op), "transform.") &&
         !stringStartsWith(nameOf(op), "pdl_interp.");
}

bool isPrivate(MlirOperation op) {
  if (stringStartsWith(nameOf(op), "llvm.")) {
    const void *linkage = attributeOf(op, "linkage").ptr;
    if (linkage == mlirLLVMLinkageAttrGet(theContext, MlirLLVMLinkagePrivate).ptr ||
        linkage == mlirLLVMLinkageAttrGet(theContext, MlirLLVMLinkageInternal).ptr)
      return true;
  }
  MlirAttribute visibility = attributeOf(op, "sym_visibility");
  return visibility.ptr && mlirAttributeIsAString(visibility) &&
         !stringIs(mlirStringAttrGetValue(visibility), "public");
}

MlirType functionTypeOf(MlirOperation function) {
  MlirType type = mlirTypeAttrGetValue(attributeOf(function, "function_type"));
  if (mlirTypeIsAFunction(type))
    return type;
  size_t count = 0;
  const MlirType *inputs = mlirLLVMFunctionTypeGetInputs(type, &count);
  MlirType result = mlirLLVMFunctionTypeGetReturnType(type);
  return mlirFunctionTypeGet(theContext, (intptr_t)count, inputs,
                             !stringIs(mlirTypeGetKindName(result), "llvm.void"), &result);
}

static void addReferences(MlirAttribute attribute, Names *names) {
  if (mlirAttributeIsASymbolRef(attribute))
    PUSH(*names, identifier(mlirSymbolRefAttrGetRootReference(attribute)));
  else if (mlirAttributeIsAArray(attribute))
    for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(attribute); ++i)
      addReferences(mlirArrayAttrGetElement(attribute, i), names);
}

static MlirWalkResult addReferencesOf(MlirOperation op, void *names) {
  // Most ops are these, and asking for their attributes takes longer than all else.
  if (stringStartsWith(nameOf(op), "arith."))
    return MlirWalkResultAdvance;
  MlirAttribute all = mlirOperationGetAttributeDictionary(op);
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(all); ++i)
    addReferences(mlirDictionaryAttrGetElement(all, i).attribute, names);
  return MlirWalkResultAdvance;
}

void collectReferences(MlirOperation op, Names *names) {
  mlirOperationWalk(op, addReferencesOf, names, MlirWalkPreOrder);
}

Scope scopeOf(MlirOperation module) {
  Scope scope = {.module = module};
  if (!isNamed(module, "builtin.module"))
    return scope;
  FOR_OPERATIONS (op, bodyOf(module)) {
    if (symbolNameOf(op).ptr)
      mapSet(&scope.symbols, pointerKey(symbolNameOf(op).ptr), (uintptr_t)op.ptr);
    if (isNamed(op, "llvm.mlir.global_ctors") || isNamed(op, "llvm.mlir.global_dtors"))
      PUSH(scope.registrations, op);
  }
  return scope;
}

void scopeDestroy(Scope *scope) {
  mapClear(&scope->symbols);
  free(scope->registrations.data);
}

MlirOperation symbolIn(const Scope *scope, MlirIdentifier name) {
  return (MlirOperation){
      (void *)(uintptr_t)(name.ptr ? mapGet(&scope->symbols, pointerKey(name.ptr)) : 0)};
}

Operations collectReached(const Scope *scope, Names names) {
  Operations reached = {0};
  Map seen = {0};
  FOR_EACH (op, scope->registrations) {
    PUSH(reached, *op);
    collectReferences(*op, &names);
  }
  for (size_t i = 0; i < names.count; ++i) {
    MlirOperation op = symbolIn(scope, names.data[i]);
    if (!op.ptr || mapGet(&seen, pointerKey(op.ptr)))
      continue;
    mapSet(&seen, pointerKey(op.ptr), 1);
    PUSH(reached, op);
    collectReferences(op, &names);
  }
  mapClear(&seen);
  free(names.data);
  return reached;
}
