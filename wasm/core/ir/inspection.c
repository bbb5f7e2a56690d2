// Reading the structure of the IR. Each list crosses to JavaScript in one call.

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"

MlirIdentifier labOperationGetName(OwnOperation op) { return mlirOperationGetName(op); }

ValueList labOperationGetOperands(OwnOperation op) {
  resultListBegin();
  FOR_OPERANDS (operand, op)
    resultListAdd(operand.ptr);
  return RESULT_LIST(ValueList);
}

ValueList labOperationGetResults(OwnOperation op) {
  resultListBegin();
  FOR_RESULTS (result, op)
    resultListAdd(result.ptr);
  return RESULT_LIST(ValueList);
}

RegionList labOperationGetRegions(MlirOperation op) {
  resultListBegin();
  FOR_REGIONS (region, op)
    resultListAdd(region.ptr);
  return RESULT_LIST(RegionList);
}

BlockList labOperationGetSuccessors(MlirOperation op) {
  resultListBegin();
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op); ++i)
    resultListAdd(mlirOperationGetSuccessor(op, i).ptr);
  return RESULT_LIST(BlockList);
}

static MlirWalkResult listOperation(MlirOperation op, void *userData) {
  (void)userData;
  resultListAdd(op.ptr);
  return MlirWalkResultAdvance;
}

OperationList labOperationGetTree(MlirOperation op, bool preOrder) {
  resultListBegin();
  mlirOperationWalk(op, listOperation, NULL, preOrder ? MlirWalkPreOrder : MlirWalkPostOrder);
  return RESULT_LIST(OperationList);
}

BlockList labRegionGetBlocks(MlirRegion region) {
  resultListBegin();
  FOR_BLOCKS (block, region)
    resultListAdd(block.ptr);
  return RESULT_LIST(BlockList);
}

ValueList labBlockGetArguments(MlirBlock block) {
  resultListBegin();
  FOR_ARGUMENTS (argument, block)
    resultListAdd(argument.ptr);
  return RESULT_LIST(ValueList);
}

OperationList labBlockGetOperations(MlirBlock block) {
  resultListBegin();
  FOR_OPERATIONS (op, block)
    resultListAdd(op.ptr);
  return RESULT_LIST(OperationList);
}

OptionalOperation labBlockGetTerminator(MlirBlock block) {
  MlirOperation last = mlirBlockGetLastOperation(block);
  bool mayEndBlock = last.ptr && (mlirOperationHasTrait(last, MlirOperationTraitTerminator) ||
                                  !mlirContextIsRegisteredOperation(theContext, nameOf(last)));
  return mayEndBlock ? last : NO_OPERATION;
}

OptionalOperation labValueGetDefiningOperation(MlirValue value) { return definingOperation(value); }

OptionalBlock labValueGetArgumentOwner(MlirValue value) {
  return mlirValueIsABlockArgument(value) ? mlirBlockArgumentGetOwner(value) : (MlirBlock){NULL};
}

intptr_t labValueGetIndex(MlirValue value) {
  return mlirValueIsAOpResult(value) ? mlirOpResultGetResultNumber(value)
                                     : mlirBlockArgumentGetArgNumber(value);
}

OperationList labValueGetUseOwners(MlirValue value) {
  resultListBegin();
  FOR_USES (use, value)
    resultListAdd(mlirOpOperandGetOwner(use).ptr);
  return RESULT_LIST(OperationList);
}

IntList labValueGetUseNumbers(MlirValue value) {
  resultListBegin();
  FOR_USES (use, value)
    resultListAddNumber((int32_t)mlirOpOperandGetOperandNumber(use));
  return RESULT_LIST(IntList);
}

static void listUser(MlirOperation user, void *userData) { listOperation(user, userData); }

OperationList labBlockGetUsers(MlirBlock block) {
  resultListBegin();
  mlirBlockForEachUser(block, listUser, NULL);
  return RESULT_LIST(OperationList);
}

bool labOperationIsRegistered(MlirOperation op) { return mlirOperationGetTypeID(op).ptr != NULL; }

bool labOperationIsAncestor(MlirOperation ancestor, MlirOperation op) {
  return isAncestor(ancestor, op);
}

bool labOperationIsBeforeInBlock(MlirOperation op, MlirOperation other) {
  MlirBlock block = mlirOperationGetBlock(op);
  if (!block.ptr || block.ptr != mlirOperationGetBlock(other).ptr)
    return reportError(CODE("wrong-block"), placeOf(op), "%O and %O are not in the same block", op,
                       other);
  return mlirOperationIsBeforeInBlock(op, other);
}
