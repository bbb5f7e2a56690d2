#include "core/types/type_replacer.h"

#include "capi/Builtin.h"
#include "capi/IR.h"
#include "capi/LLVM.h"
#include "capi/Parts.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/nesting.h"
#include "mlir-c/BuiltinAttributes.h"

typedef VECTOR(MlirAttribute) Parts;

static void remember(TypeReplacer *replacer, const void *old, const void *outcome) {
  mapSet(&replacer->outcomes, pointerKey(old), (uintptr_t)outcome);
}

static const void *outcomeOf(const TypeReplacer *replacer, const void *old) {
  return (const void *)(uintptr_t)mapGet(&replacer->outcomes, pointerKey(old));
}

TypeReplacer typeReplacerFor(TypeList pairs) {
  TypeReplacer replacer = {.place = mlirLocationUnknownGet(theContext)};
  for (size_t i = 0; i < pairs.count; i += 2)
    remember(&replacer, pairs.data[i].ptr, pairs.data[i + 1].ptr);
  return replacer;
}

TypeReplacer typeReplacerThatLists(void) {
  resultListBegin();
  return (TypeReplacer){.listsTypes = true};
}

static void addPart(MlirAttribute part, void *parts) { PUSH(*(Parts *)parts, part); }

/// Returns whether the whole must be made anew.
static bool replaceInParts(TypeReplacer *replacer, Parts parts) {
  bool changed = false;
  FOR_EACH (part, parts) {
    MlirAttribute old = *part;
    *part = replaceInAttribute(replacer, old);
    changed |= part->ptr != old.ptr;
  }
  return changed && !errorIsPending();
}

static MlirType rebuildType(const TypeReplacer *replacer, MlirType old, Parts parts) {
  if (stringIs(mlirTypeGetKindName(old), "llvm.struct") && !mlirLLVMStructTypeIsLiteral(old)) {
    reportError(CODE("struct-body-fixed"), replacer->place,
                "cannot replace types inside %T, which keeps its body; replace the struct itself "
                "with a new one",
                old);
    return old;
  }
  Finding finding;
  beginFinding(&finding);
  MlirType type = mlirTypeWithPartsChecked(replacer->place, old, parts.data);
  endFinding(&finding);
  if (!type.ptr)
    reportError(CODE("invalid-type"), replacer->place, "cannot replace types inside %T: %S", old,
                textRef(&finding.message));
  free(finding.message.data);
  // A type attribute only stands in for a part, and is no level of nesting.
  FOR_EACH (part, parts)
    if (mlirAttributeIsAType(*part))
      part->ptr = mlirTypeAttrGetValue(*part).ptr;
  noteParts(type.ptr, parts.data, parts.count);
  return type.ptr ? type : old;
}

MlirType replaceInType(TypeReplacer *replacer, MlirType type) {
  MlirType outcome = {outcomeOf(replacer, type.ptr)};
  if (outcome.ptr)
    return outcome;
  if (replacer->listsTypes)
    resultListAdd(type.ptr);
  // An identified struct can contain itself.
  remember(replacer, type.ptr, type.ptr);
  outcome = replacer->choose ? replacer->choose(replacer, type) : outcome;
  if (!outcome.ptr) {
    Parts parts = {0};
    mlirTypeForEachPart(type, addPart, &parts);
    outcome = replaceInParts(replacer, parts) ? rebuildType(replacer, type, parts) : type;
    free(parts.data);
  }
  remember(replacer, type.ptr, outcome.ptr);
  return outcome;
}

static Parts partsOf(MlirAttribute attribute) {
  Parts parts = {0};
  if (mlirAttributeIsAArray(attribute)) {
    for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(attribute); ++i)
      PUSH(parts, mlirArrayAttrGetElement(attribute, i));
  } else if (mlirAttributeIsADictionary(attribute)) {
    for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(attribute); ++i)
      PUSH(parts, mlirDictionaryAttrGetElement(attribute, i).attribute);
  } else if (mlirAttributeIsADynamic(attribute)) {
    AttributeList parameters = labDynamicAttrGetParameters(attribute);
    FOR_EACH (parameter, parameters)
      PUSH(parts, *parameter);
  }
  return parts;
}

static MlirAttribute rebuildDictionary(MlirAttribute old, AttributeList values) {
  VECTOR(MlirIdentifier) names = {0};
  for (size_t i = 0; i < values.count; ++i)
    PUSH(names, mlirDictionaryAttrGetElement(old, (intptr_t)i).name);
  MlirAttribute dictionary =
      labDictionaryAttrGet((IdentifierList){names.data, names.count}, values);
  free(names.data);
  return dictionary;
}

static MlirAttribute rebuildAttribute(const TypeReplacer *replacer, MlirAttribute old,
                                      AttributeList parts) {
  if (mlirAttributeIsAArray(old))
    return labArrayAttrGet(parts);
  if (mlirAttributeIsADictionary(old))
    return rebuildDictionary(old, parts);
  Finding finding;
  beginFinding(&finding);
  MlirAttribute attribute = mlirDynamicAttrWithParametersChecked(replacer->place, old, parts.data);
  endFinding(&finding);
  if (!attribute.ptr)
    reportError(CODE("invalid-attribute"), replacer->place, "cannot replace types inside %A: %S",
                old, textRef(&finding.message));
  free(finding.message.data);
  noteParts(attribute.ptr, parts.data, parts.count);
  return attribute.ptr ? attribute : old;
}

MlirAttribute replaceInAttribute(TypeReplacer *replacer, MlirAttribute attribute) {
  if (mlirAttributeIsAType(attribute)) {
    MlirType old = mlirTypeAttrGetValue(attribute);
    MlirType type = replaceInType(replacer, old);
    return type.ptr == old.ptr ? attribute : labTypeAttrGet(type);
  }
  MlirAttribute outcome = {outcomeOf(replacer, attribute.ptr)};
  if (outcome.ptr)
    return outcome;
  Parts parts = partsOf(attribute);
  outcome = replaceInParts(replacer, parts)
                ? rebuildAttribute(replacer, attribute, (AttributeList){parts.data, parts.count})
                : attribute;
  free(parts.data);
  remember(replacer, attribute.ptr, outcome.ptr);
  return outcome;
}

TypeList labTypeListTypes(MlirType type) {
  TypeReplacer replacer = typeReplacerThatLists();
  replaceInType(&replacer, type);
  mapClear(&replacer.outcomes);
  return RESULT_LIST(TypeList);
}

MlirType labTypeReplaceTypes(MlirType type, TypeList pairs) {
  TypeReplacer replacer = typeReplacerFor(pairs);
  type = replaceInType(&replacer, type);
  mapClear(&replacer.outcomes);
  return type;
}
