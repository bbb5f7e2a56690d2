#include "core/checking/same_ir.h"

#include "capi/Folding.h"
#include "core/ir/navigation.h"
#include "core/support/map.h"

/// A one-to-one pairing of the ops and blocks of two pieces of IR.
typedef struct Pairing {
  Map forward;
  Map backward;
  /// Ops of the first piece that have a partner, and have not been compared with it.
  Operations pending;
} Pairing;

static void *partnerOf(const Pairing *pairing, const void *object) {
  return (void *)(uintptr_t)mapGet(&pairing->forward, pointerKey(object));
}

static bool pairOperations(Pairing *pairing, MlirOperation first, MlirOperation second) {
  if (partnerOf(pairing, first.ptr) || mapGet(&pairing->backward, pointerKey(second.ptr)))
    return partnerOf(pairing, first.ptr) == second.ptr;
  mapSet(&pairing->forward, pointerKey(first.ptr), (uintptr_t)second.ptr);
  mapSet(&pairing->backward, pointerKey(second.ptr), 1);
  PUSH(pairing->pending, first);
  return true;
}

/// Such an op is paired through its users, wherever it stands in its block.
static bool floats(MlirOperation op) {
  bool isUsed = false;
  FOR_RESULTS (result, op)
    isUsed |= mlirValueGetFirstUse(result).ptr != NULL;
  return isUsed && mlirOperationGetNumRegions(op) == 0 &&
         (mlirOperationHasTrait(op, MlirOperationTraitAlwaysSpeculatable) ||
          mlirOperationHasTrait(op, MlirOperationTraitConstantLike) ||
          stringStartsWith(nameOf(op), "arith."));
}

static MlirOperation skipFloating(MlirOperation op) {
  while (op.ptr && floats(op))
    op = mlirOperationGetNextInBlock(op);
  return op;
}

static bool pairBlocks(Pairing *pairing, MlirBlock first, MlirBlock second) {
  if (!second.ptr || mlirBlockGetNumArguments(first) != mlirBlockGetNumArguments(second))
    return false;
  mapSet(&pairing->forward, pointerKey(first.ptr), (uintptr_t)second.ptr);
  FOR_ARGUMENTS (argument, first)
    if (!mlirTypeEqual(mlirValueGetType(argument),
                       mlirValueGetType(mlirBlockGetArgument(second, argumentIndex))))
      return false;

  MlirOperation left = skipFloating(mlirBlockGetFirstOperation(first));
  MlirOperation right = skipFloating(mlirBlockGetFirstOperation(second));
  while (left.ptr && right.ptr && pairOperations(pairing, left, right)) {
    left = skipFloating(mlirOperationGetNextInBlock(left));
    right = skipFloating(mlirOperationGetNextInBlock(right));
  }
  return !left.ptr && !right.ptr;
}

static bool pairValues(Pairing *pairing, MlirValue first, MlirValue second) {
  if (mlirValueIsAOpResult(first) != mlirValueIsAOpResult(second))
    return false;
  if (!mlirValueIsAOpResult(first))
    return mlirBlockArgumentGetArgNumber(first) == mlirBlockArgumentGetArgNumber(second) &&
           partnerOf(pairing, mlirBlockArgumentGetOwner(first).ptr) ==
               mlirBlockArgumentGetOwner(second).ptr;
  MlirOperation left = mlirOpResultGetOwner(first);
  MlirOperation right = mlirOpResultGetOwner(second);
  return mlirOpResultGetResultNumber(first) == mlirOpResultGetResultNumber(second) &&
         partnerOf(pairing, mlirOperationGetBlock(left).ptr) == mlirOperationGetBlock(right).ptr &&
         pairOperations(pairing, left, right);
}

static bool compare(Pairing *pairing, MlirOperation first, MlirOperation second) {
  if (!mlirOperationHasSameHead(first, second) ||
      mlirOperationGetNumOperands(first) != mlirOperationGetNumOperands(second) ||
      mlirOperationGetNumRegions(first) != mlirOperationGetNumRegions(second) ||
      mlirOperationGetNumSuccessors(first) != mlirOperationGetNumSuccessors(second))
    return false;
  FOR_OPERANDS (operand, first)
    if (!pairValues(pairing, operand, mlirOperationGetOperand(second, operandIndex)))
      return false;
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(first); ++i)
    if (partnerOf(pairing, mlirOperationGetSuccessor(first, i).ptr) !=
        mlirOperationGetSuccessor(second, i).ptr)
      return false;
  FOR_REGIONS (region, first) {
    MlirBlock other = mlirRegionGetFirstBlock(mlirOperationGetRegion(second, regionIndex));
    FOR_BLOCKS (block, region) {
      if (!pairBlocks(pairing, block, other))
        return false;
      other = mlirBlockGetNextInRegion(other);
    }
    if (other.ptr)
      return false;
  }
  return true;
}

bool isSameIR(MlirOperation first, MlirOperation second) {
  size_t count = countOperations(first);
  Pairing pairing = {0};
  bool isSame = count == countOperations(second) && pairOperations(&pairing, first, second);
  for (size_t next = 0; isSame && next < pairing.pending.count; ++next) {
    MlirOperation op = pairing.pending.data[next];
    isSame = compare(&pairing, op, (MlirOperation){partnerOf(&pairing, op.ptr)});
  }
  // In a graph region, ops that only use each other are never reached.
  isSame &= pairing.pending.count == count;
  mapClear(&pairing.forward);
  mapClear(&pairing.backward);
  free(pairing.pending.data);
  return isSame;
}
