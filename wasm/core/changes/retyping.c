// Replacing types throughout an op, as part of the checked rewriter. All changes are worked out
// before the first is made, so that a refusal leaves the op as it was.

#include "capi/Parts.h"
#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/changes/checked_rewriter.h"
#include "core/changes/operation_edits.h"
#include "core/changes/refusals.h"
#include "core/types/type_replacer.h"
#include "mlir-c/BuiltinAttributes.h"

/// A new type for `value`; or a new attribute `name` of `op`; or with no name, its new properties.
typedef struct Edit {
  MlirValue value;
  MlirType type;
  MlirOperation op;
  MlirIdentifier name;
  MlirAttribute attribute;
} Edit;

typedef struct Plan {
  TypeReplacer replacer;
  VECTOR(Edit) edits;
} Plan;

static void planValue(Plan *plan, MlirValue value) {
  MlirType type = replaceInType(&plan->replacer, mlirValueGetType(value));
  if (type.ptr != mlirValueGetType(value).ptr && !errorIsPending() &&
      BACKEND_ALLOWS(checkMayRetype, value))
    PUSH(plan->edits, (Edit){.value = value, .type = type});
}

/// Other numbers keep their types: the predicate of a comparison is an i64, whatever it compares.
static bool isValueOfConstant(MlirOperation op, MlirAttribute attribute) {
  return mlirOperationHasTrait(op, MlirOperationTraitConstantLike) &&
         mlirOperationGetNumResults(op) == 1 &&
         mlirAttributeGetTypeOrNull(attribute).ptr ==
             mlirValueGetType(mlirOperationGetResult(op, 0)).ptr;
}

static MlirAttribute convertConstant(Plan *plan, MlirOperation op, MlirAttribute old) {
  MlirType type = replaceInType(&plan->replacer, mlirAttributeGetType(old));
  if (type.ptr == mlirAttributeGetType(old).ptr)
    return old;
  MlirAttribute converted = mlirAttributeConvertNumbers(old, type);
  if (!converted.ptr)
    refuseChange(CODE("invalid-attribute"), op,
                 "cannot replace types in %O: its value %A cannot have the type %T; replace this "
                 "constant first",
                 op, old, type);
  return converted;
}

static void planAttributes(Plan *plan, MlirOperation op) {
  MlirAttribute all = mlirOperationGetAttributeDictionary(op);
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(all); ++i) {
    MlirNamedAttribute old = mlirDictionaryAttrGetElement(all, i);
    MlirAttribute attribute = isValueOfConstant(op, old.attribute)
                                  ? convertConstant(plan, op, old.attribute)
                                  : replaceInAttribute(&plan->replacer, old.attribute);
    if (attribute.ptr != old.attribute.ptr)
      PUSH(plan->edits, (Edit){.op = op, .name = old.name, .attribute = attribute});
  }
  MlirAttribute old = mlirUnregisteredOperationGetProperties(op);
  MlirAttribute properties = old.ptr ? replaceInAttribute(&plan->replacer, old) : old;
  if (properties.ptr != old.ptr)
    PUSH(plan->edits, (Edit){.op = op, .attribute = properties});
}

static MlirWalkResult planOperation(MlirOperation op, void *userData) {
  Plan *plan = userData;
  size_t editsBefore = plan->edits.count;
  plan->replacer.place = placeOf(op);
  planAttributes(plan, op);
  FOR_RESULTS (result, op)
    planValue(plan, result);
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region)
      FOR_ARGUMENTS (argument, block)
        planValue(plan, argument);
  bool mayGoOn = !errorIsPending() && (plan->edits.count == editsBefore || checkMayModify(op));
  return mayGoOn ? MlirWalkResultAdvance : MlirWalkResultInterrupt;
}

static void makeEdit(const Edit *edit) {
  if (edit->value.ptr) {
    labSetValueType(edit->value, edit->type);
  } else if (edit->name.ptr) {
    labSetAttribute(edit->op, mlirIdentifierStr(edit->name), edit->attribute);
  } else {
    beginModification(edit->op);
    mlirUnregisteredOperationSetProperties(edit->op, edit->attribute);
    BACKEND_HEARS(modified, edit->op, true);
    finishChange();
  }
}

static void replaceThroughout(MlirOperation op, TypeReplacer replacer) {
  Plan plan = {.replacer = replacer};
  mlirOperationWalk(op, planOperation, &plan, MlirWalkPreOrder);
  FOR_EACH (edit, plan.edits)
    if (!errorIsPending())
      makeEdit(edit);
  free(plan.edits.data);
  mapClear(&plan.replacer.outcomes);
}

TypeList labOperationListTypes(MlirOperation op) {
  replaceThroughout(op, typeReplacerThatLists());
  return RESULT_LIST(TypeList);
}

void labOperationReplaceTypes(MlirOperation op, TypeList pairs) {
  replaceThroughout(op, typeReplacerFor(pairs));
}
