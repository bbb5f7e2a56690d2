#include "core/queries/effects.h"

#include "capi/Analysis.h"
#include "capi/Folding.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/navigation.h"
#include "core/ir/validity.h"

static bool isConstantLike(MlirOperation op) {
  return op.ptr && mlirOperationHasTrait(op, MlirOperationTraitConstantLike);
}

/// Not by upstream's m_Constant, which reads stray memory if the folder gives nothing.
OptionalAttribute labOperationMatchConstant(MlirOperation op) {
  MlirAttribute constant = {NULL};
  if (isConstantLike(op) && mlirOperationGetNumOperands(op) == 0 &&
      mlirOperationGetNumResults(op) == 1 && (isKnownValid(topOf(op)) || verifiesQuietly(op, NULL)))
    mlirOperationFoldToConstants(op, NULL, &constant);
  return constant;
}

/// Verifiers read the constants that their op uses, and so does a division's speculatability.
static MlirWalkResult findBrokenConstant(MlirOperation op, void *found) {
  FOR_OPERANDS (operand, op) {
    MlirOperation definer = definingOperation(operand);
    if (isConstantLike(definer) && !labOperationMatchConstant(definer).ptr) {
      *(bool *)found = true;
      return MlirWalkResultInterrupt;
    }
  }
  return MlirWalkResultAdvance;
}

/// The verifier of a terminator trusts the op that it ends.
static bool hasSoundParent(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  if (!parent.ptr || !mlirOperationHasTrait(op, MlirOperationTraitTerminator))
    return true;
  return verifiesWithoutInsides(parent);
}

bool effectsCanBeAsked(MlirOperation op) {
  // As in the quarantine: a pure op answers without looking at its operands.
  if (isKnownValid(topOf(op)) || (mlirOperationGetNumRegions(op) == 0 &&
                                  mlirOperationHasTrait(op, MlirOperationTraitAlwaysSpeculatable)))
    return true;
  bool usesBrokenConstant = false;
  mlirOperationWalk(op, findBrokenConstant, &usesBrokenConstant, MlirWalkPreOrder);
  return !usesBrokenConstant && hasSoundParent(op) && verifiesQuietly(op, NULL);
}

bool labOperationIsMemoryEffectFree(MlirOperation op) {
  return effectsCanBeAsked(op) && mlirOperationIsMemoryEffectFree(op);
}

bool labOperationIsSpeculatable(MlirOperation op) {
  return effectsCanBeAsked(op) && mlirOperationIsSpeculatable(op);
}

bool labOperationIsTriviallyDead(MlirOperation op, bool ignoresUses) {
  FOR_RESULTS (result, op)
    if (!ignoresUses && mlirValueGetFirstUse(result).ptr)
      return false;
  return effectsCanBeAsked(op) && mlirOperationWouldBeTriviallyDead(op);
}
