#include "core/changes/creation.h"

#include "capi/Building.h"
#include "capi/Registration.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/changes/inspectable.h"
#include "core/changes/journal.h"
#include "core/changes/named_bodies.h"
#include "core/changes/refusals.h"
#include "core/ir/context.h"
#include "core/irdl/signatures.h"
#include "core/support/map.h"
#include "core/syntax/suggestions.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/Interfaces.h"

static MlirRegisteredName findRegistered(MlirIdentifier name) {
  static Map found;
  MlirRegisteredName record = {(void *)(uintptr_t)mapGet(&found, pointerKey(name.ptr))};
  if (record.ptr)
    return record;
  record = mlirRegisteredNameLookup(theContext, mlirIdentifierStr(name));
  if (record.ptr)
    mapSet(&found, pointerKey(name.ptr), (uintptr_t)record.ptr);
  return record;
}

static MlirOperation instantiateRegistered(MlirRegisteredName name, const OperationRecipe *recipe,
                                           TypeList results) {
  static VECTOR(MlirNamedAttribute) attributes;
  attributes.count = 0;
  for (size_t i = 0; i < recipe->attributes.count; ++i)
    PUSH(attributes,
         (MlirNamedAttribute){recipe->attributeNames.data[i], recipe->attributes.data[i]});
  MlirOperationState state = {.location = recipe->location,
                              .nResults = (intptr_t)results.count,
                              .results = (MlirType *)results.data,
                              .nOperands = (intptr_t)recipe->operands.count,
                              .operands = (MlirValue *)recipe->operands.data,
                              .nRegions = recipe->numRegions,
                              .nSuccessors = (intptr_t)recipe->successors.count,
                              .successors = (MlirBlock *)recipe->successors.data,
                              .nAttributes = (intptr_t)attributes.count,
                              .attributes = attributes.data};
  return mlirOperationCreateRegistered(name, &state);
}

static MlirOperation instantiate(const OperationRecipe *recipe, bool infers, TypeList results) {
  MlirRegisteredName registered = findRegistered(recipe->name);
  if (registered.ptr && !infers)
    return instantiateRegistered(registered, recipe, results);
  MlirOperationState state =
      mlirOperationStateGet(mlirIdentifierStr(recipe->name), recipe->location);
  mlirOperationStateAddOperands(&state, (intptr_t)recipe->operands.count, recipe->operands.data);
  mlirOperationStateAddSuccessors(&state, (intptr_t)recipe->successors.count,
                                  recipe->successors.data);
  for (size_t i = 0; i < recipe->attributes.count; ++i) {
    MlirNamedAttribute attribute = {recipe->attributeNames.data[i], recipe->attributes.data[i]};
    mlirOperationStateAddAttributes(&state, 1, &attribute);
  }
  for (int i = 0; i < recipe->numRegions; ++i) {
    MlirRegion region = mlirRegionCreate();
    mlirOperationStateAddOwnedRegions(&state, 1, &region);
  }
  if (infers)
    mlirOperationStateEnableResultTypeInference(&state);
  else
    mlirOperationStateAddResults(&state, (intptr_t)results.count, results.data);
  return mlirOperationCreate(&state);
}

static uint64_t mix(uint64_t hash, const void *pointer) {
  return (hash ^ (uintptr_t)pointer) * 0x100000001B3U;
}

/// What decides whether inference is safe. Of a number only the type matters.
static uint64_t signatureOf(const OperationRecipe *recipe) {
  uint64_t hash = mix(0xCBF29CE484222325U + recipe->numRegions, recipe->name.ptr);
  hash += recipe->successors.count;
  FOR_EACH (operand, recipe->operands)
    hash = mix(hash, mlirValueGetType(*operand).ptr);
  for (size_t i = 0; i < recipe->attributes.count; ++i) {
    MlirAttribute attribute = recipe->attributes.data[i];
    bool isNumber = mlirAttributeIsAInteger(attribute) || mlirAttributeIsAFloat(attribute);
    hash = mix(mix(hash, recipe->attributeNames.data[i].ptr),
               isNumber ? mlirAttributeGetType(attribute).ptr : attribute.ptr);
  }
  return hash | 1U;
}

/// Upstream's inference assumes valid operands and attributes. So first verify a stand-in whose
/// results have the type `none`: its first error tells whether anything but those is wrong. That
/// of a user's op assumes nothing.
static bool checkInferenceIsSafe(InsertionPoint point, const OperationRecipe *recipe) {
  static Map provenSafe;
  uint64_t signature = signatureOf(recipe);
  if (mapGet(&provenSafe, signature) || signatureNamed(recipe->name))
    return true;

  MlirType none = mlirNoneTypeGet(theContext);
  MlirType nones[] = {none, none};
  int fixed = mlirOperationNameGetFixedNumResults(theContext, mlirIdentifierStr(recipe->name));
  MlirOperation standIn = instantiate(recipe, false, (TypeList){nones, fixed < 0 ? 2 : fixed});
  mlirBlockInsertOwnedOperationBefore(point.block, point.before, standIn);
  const char *verb = "infer the result types of";
  bool safe = checkInputsAreSound(standIn, verb);
  mlirOperationDestroy(standIn);
  if (safe)
    mapSet(&provenSafe, signature, 1);
  return safe;
}

static MlirOperation instantiateInferring(InsertionPoint point, const OperationRecipe *recipe) {
  if (!checkInferenceIsSafe(point, recipe))
    return NO_OPERATION;
  Finding finding;
  beginFinding(&finding);
  MlirOperation op = instantiate(recipe, true, (TypeList){0});
  endFinding(&finding);
  if (!op.ptr)
    refuseChange(CODE("cannot-infer-types"), NO_OPERATION,
                 "cannot infer the result types of '%S'%s%S; give them explicitly",
                 mlirIdentifierStr(recipe->name), finding.found ? ": " : "",
                 textRef(&finding.message));
  free(finding.message.data);
  return op;
}

static bool checkRecipe(InsertionPoint point, const OperationRecipe *recipe) {
  MlirOperation owner = mlirBlockGetParentOperation(point.block);
  MlirStringRef name = mlirIdentifierStr(recipe->name);
  if (!findRegistered(recipe->name).ptr && !operationNameIsAllowed(name)) {
    Text why = {0};
    describeUnknownOperation(&why, name);
    refuseChange(CODE_WITH("unknown-op", {"op", name}), NO_OPERATION, "cannot create '%S': %S",
                 name, textRef(&why));
    free(why.data);
    return false;
  }
  FOR_EACH (operand, recipe->operands)
    if (!checkUsable(*operand, owner))
      return false;
  if (recipe->successors.count > 0 && !mlirOperationNameMayBeTerminator(theContext, name))
    return refuseChange(CODE("invalid-op"), owner,
                        "cannot %s '%S': it requires 0 successors, as only a terminator has any",
                        recipe->infersResults ? "infer the result types of" : "create", name);
  FOR_EACH (successor, recipe->successors)
    if (mlirBlockGetParentRegion(*successor).ptr != mlirBlockGetParentRegion(point.block).ptr)
      return refuseChange(CODE("wrong-block"), owner,
                          "cannot create '%S': a successor must be a block of the same "
                          "region",
                          name);
  FOR_EACH (attributeName, recipe->attributeNames) {
    if (mlirIdentifierStr(*attributeName).length == 0)
      return refuseChange(CODE("invalid-attribute"), owner,
                          "cannot create '%S' with an attribute that has no name", name);
    for (const MlirIdentifier *earlier = recipe->attributeNames.data; earlier < attributeName;
         ++earlier)
      if (earlier->ptr == attributeName->ptr)
        return refuseChange(CODE("invalid-attribute"), owner,
                            "cannot create '%S' with two attributes named '%S'", name,
                            mlirIdentifierStr(*earlier));
  }
  return true;
}

/// MLIR drops an inherent attribute of the wrong kind. A PDL pattern must give native MLIR's
/// result, so it only gets a warning.
static bool checkNoAttributeDropped(MlirOperation op, const OperationRecipe *recipe) {
  static Map warned;
  for (size_t i = 0; i < recipe->attributes.count; ++i) {
    MlirStringRef name = mlirIdentifierStr(recipe->attributeNames.data[i]);
    MlirAttribute given = recipe->attributes.data[i];
    if (mlirOperationGetAttributeByName(op, name).ptr == given.ptr)
      continue;
    if (!placeOfSite().ptr)
      return refuseChange(CODE_WITH("wrong-attribute-kind", {"attribute", name}), op,
                          "cannot create %O: %A is not of the kind that it takes as '%S'", op,
                          given, name);
    uint64_t key = pairKey((uintptr_t)placeOfSite().ptr, recipe->attributeNames.data[i].ptr);
    if (!mapGet(&warned, key))
      reportWarning(CODE_WITH("wrong-attribute-kind", {"attribute", name}), placeOfSite(),
                    "%A is not of the kind that %O takes as '%S', so MLIR drops it", given, op,
                    name);
    mapSet(&warned, key, 1);
  }
  return true;
}

static bool setProperties(MlirOperation op, MlirAttribute properties) {
  return !properties.ptr || mlirOperationSetProperties(op, properties);
}

MlirOperation insertNew(InsertionPoint point, MlirOperation op) {
  mlirBlockInsertOwnedOperationBefore(point.block, point.before, op);
  if (!BACKEND_ALLOWS(checkOutcome, op, "create")) {
    mlirOperationDestroy(op);
    return NO_OPERATION;
  }
  if (!backend->deferral)
    journalRecordNewOperation(op);
  BACKEND_HEARS(created, op);
  return op;
}

MlirOperation rewriterCreate(InsertionPoint point, const OperationRecipe *recipe) {
  if (!checkInsertionPoint(point, 0, "create an op") || !checkRecipe(point, recipe))
    return NO_OPERATION;
  MlirOperation op = recipe->infersResults ? instantiateInferring(point, recipe)
                                           : instantiate(recipe, false, recipe->results);
  if (!op.ptr)
    return op;
  if (checkNoAttributeDropped(op, recipe) && setProperties(op, recipe->properties) &&
      (!recipe->hasNamedBody || fillNamedBody(point, op)))
    return insertNew(point, op);
  mlirOperationDestroy(op);
  return NO_OPERATION;
}

MlirOperation labCreateOperation(MlirBlock block, OptionalOperation before, MlirIdentifier name,
                                 MlirLocation location, ValueList operands,
                                 IdentifierList attributeNames, AttributeList attributes,
                                 bool infersIfAble, TypeList results, BlockList successors,
                                 int32_t numRegions) {
  loadDialectOfName(mlirIdentifierStr(name));
  bool infers =
      infersIfAble && mlirOperationImplementsInterfaceStatic(mlirIdentifierStr(name), theContext,
                                                             mlirInferTypeOpInterfaceTypeID());
  OperationRecipe recipe = {name,    location,   operands,   attributeNames, attributes, infers,
                            results, successors, numRegions, {NULL},         false};
  MlirOperation op = rewriterCreate((InsertionPoint){block, before}, &recipe);
  finishChange();
  return op;
}
