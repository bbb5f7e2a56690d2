#include "core/changes/inspectable.h"

#include "capi/Building.h"
#include "core/changes/refusals.h"
#include "core/syntax/op_facts.h"
#include "mlir-c/BuiltinAttributes.h"

static bool admits(Arity arity, intptr_t count) {
  return count >= arity.least && (arity.most == ANY_NUMBER || count <= arity.most);
}

static bool hasAttributes(MlirOperation op, const char *names) {
  while (*names) {
    size_t length = strcspn(names, " ");
    if (!mlirOperationGetAttributeByName(op, mlirStringRefCreate(names, length)).ptr)
      return false;
    names += length + strspn(names + length, " ");
  }
  return true;
}

static bool objectsToOperand(const Finding *finding, MlirOperation op) {
  return finding->type.ptr && finding->position < (size_t)mlirOperationGetNumOperands(op) &&
         mlirValueGetType(mlirOperationGetOperand(op, (intptr_t)finding->position)).ptr ==
             finding->type.ptr;
}

/// ODS checks the types of operands before those of results, so a wrong one is the first finding.
static bool hasSoundInputs(MlirOperation op, const Finding *finding) {
  const OpFacts *facts = factsOf(nameOf(op));
  return !facts || (admits(facts->operands, mlirOperationGetNumOperands(op)) &&
                    admits(facts->regions, mlirOperationGetNumRegions(op)) &&
                    admits(facts->successors, mlirOperationGetNumSuccessors(op)) &&
                    hasAttributes(op, facts->requiredAttributes) &&
                    mlirOperationInherentAttributesAreValid(op) && !objectsToOperand(finding, op));
}

static bool checkInputs(MlirOperation op, const char *verb) {
  Finding finding;
  bool sound =
      verifiesQuietly(op, &finding) || hasSoundInputs(op, &finding) ||
      refuseChange(CODE("invalid-op"), op, "cannot %s %O: %S", verb, op, textRef(&finding.message));
  free(finding.message.data);
  return sound;
}

static bool checkSegments(MlirOperation op, const char *verb, const char *name, intptr_t total) {
  MlirAttribute sizes = attributeOf(op, name);
  // An op without properties may lack it.
  if (!sizes.ptr || !mlirAttributeIsADenseI32Array(sizes))
    return refuseChange(CODE("invalid-op"), op, "cannot %s %O without its attribute %s", verb, op,
                        name);
  int64_t sum = 0;
  bool hasNegative = false;
  for (intptr_t i = 0; i < mlirDenseArrayGetNumElements(sizes); ++i) {
    sum += mlirDenseI32ArrayGetElement(sizes, i);
    hasNegative |= mlirDenseI32ArrayGetElement(sizes, i) < 0;
  }
  return (sum == total && !hasNegative) ||
         refuseChange(CODE("invalid-op"), op,
                      "cannot %s %O: its attribute %s must say how many of the %d go to each "
                      "of its %d groups, but it is %A",
                      verb, op, name, total, mlirDenseArrayGetNumElements(sizes), sizes);
}

static bool checkAllSegments(MlirOperation op, const char *verb) {
  return (!mlirOperationHasTrait(op, MlirOperationTraitOperandSegments) ||
          checkSegments(op, verb, "operandSegmentSizes", mlirOperationGetNumOperands(op))) &&
         (!mlirOperationHasTrait(op, MlirOperationTraitResultSegments) ||
          checkSegments(op, verb, "resultSegmentSizes", mlirOperationGetNumResults(op)));
}

bool checkSafeToInspect(MlirOperation op, const char *verb) {
  if (!checkAllSegments(op, verb))
    return false;
  if (!mlirOperationHasTrait(op, MlirOperationTraitConstantLike))
    return true;
  if (mlirOperationGetNumResults(op) != 1)
    return refuseChange(CODE("invalid-op"), op, "cannot %s %O with %n: a constant has one", verb,
                        op, mlirOperationGetNumResults(op), "result");
  return checkInputs(op, verb);
}

bool checkInputsAreSound(MlirOperation op, const char *verb) {
  return checkAllSegments(op, verb) && checkInputs(op, verb);
}
