#include "core/definitions/definitions.h"

#include "capi/Builtin.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/support/map.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/Diagnostics.h"

static Map ops;
static Map kinds;
static Map dialects;

/// By the address of the name that upstream keeps for a kind, which spares looking the name up.
static Map kindsByAddress;

static void *find(const Map *map, const void *key) {
  return (void *)(uintptr_t)mapGet(map, pointerKey(key));
}

OpDefinition *opNamed(MlirIdentifier name) { return find(&ops, name.ptr); }
const KindDefinition *kindNamed(MlirIdentifier name) { return find(&kinds, name.ptr); }

const KindDefinition *kindOf(MlirAttribute instance) {
  bool isType = mlirAttributeIsAType(instance);
  MlirStringRef name = isType ? mlirTypeGetKindName(mlirTypeAttrGetValue(instance))
                              : mlirAttributeGetKindName(instance);
  return (void *)(uintptr_t)mapGet(&kindsByAddress, pairKey(isType, name.data));
}

const DialectDefinition *dialectNamed(MlirStringRef name) {
  static const DialectDefinition withoutHooks;
  const DialectDefinition *found = find(&dialects, identifier(name).ptr);
  return found ? found : &withoutHooks;
}

void setOp(OpDefinition *definition) {
  mapSet(&ops, pointerKey(definition->name.ptr), (uintptr_t)definition);
  mlirDefinedOpSetData(mlirContextGetDefinedOp(theContext, mlirIdentifierStr(definition->name)),
                       definition);
}

void setKind(MlirIdentifier name, const KindDefinition *definition) {
  MlirStringRef written = mlirIdentifierStr(name);
  MlirIdentifier bare = identifier(mlirStringRefCreate(written.data + 1, written.length - 1));
  mapSet(&kinds, pointerKey(name.ptr), (uintptr_t)definition);
  mapSet(&kindsByAddress, pairKey(definition->handle.isType, mlirIdentifierStr(bare).data),
         (uintptr_t)definition);
}

void setDialect(MlirStringRef name, const DialectDefinition *definition) {
  mapSet(&dialects, pointerKey(identifier(name).ptr), (uintptr_t)definition);
}

MlirValueGroup findGroup(const OpDefinition *definition, MlirOperation op, MlirOpPart part,
                         int index) {
  static intptr_t (*const counters[])(MlirOperation) = {
      mlirOperationGetNumRegions, mlirOperationGetNumResults, mlirOperationGetNumSuccessors,
      mlirOperationGetNumOperands};
  int total = (int)counters[part](op);
  if (index == ALL_GROUPS)
    return (MlirValueGroup){0, total};
  if (part == MlirOpOperands || part == MlirOpResults)
    return locateGroup(op, groupsOf(definition->signature, part == MlirOpResults),
                       part == MlirOpResults, index);
  // Only the last may be variadic.
  if (index >= total)
    return (MlirValueGroup){total, 0};
  bool isSingle = definition->parts[part].data[index].kind == MlirGroupSingle;
  return (MlirValueGroup){index, isSingle ? 1 : total - index};
}

AttributeList parametersOf(MlirAttribute instance) {
  AttributeList parameters = {0};
  parameters.data =
      mlirAttributeIsAType(instance)
          ? mlirDynamicTypeGetParameters(mlirTypeAttrGetValue(instance), &parameters.count)
          : mlirDynamicAttrGetParameters(instance, &parameters.count);
  return parameters;
}

bool verifyKind(MlirAttribute instance, MlirLocation place) {
  const KindDefinition *kind = kindOf(instance);
  MlirPDLValue argument = instanceArgument(instance);
  if (!kind || !kind->verify.callback || kind->keepsText ||
      hookIsRunningOn(&kind->verify, argument.ptr))
    return true;
  Text reason = {0};
  HostAnswer answer = askHook(&kind->verify, place, &argument, 1, &reason);
  PUSH(reason, '\0');
  if (answer == HostSaidNo)
    mlirEmitError(place, reason.data);
  free(reason.data);
  return answer == HostSaidYes;
}

MlirAttribute instantiateKind(const KindDefinition *kind, AttributeList parameters,
                              MlirLocation place) {
  MlirAttribute instance =
      mlirDefinedKindGet(kind->handle, parameters.data, parameters.count, place);
  return instance.ptr && verifyKind(instance, place) ? instance : (MlirAttribute){NULL};
}
