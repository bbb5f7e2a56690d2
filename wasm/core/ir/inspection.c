// Reading the structure of the IR. Each list crosses to JavaScript in one call.

#include "core/context.h"
#include "core/exports.h"
#include "core/ir/navigation.h"

ValueList labOperationGetOperands(MlirOperation op) {
  resultListBegin();
  FOR_OPERANDS (operand, op)
    resultListAdd(operand.ptr);
  return RESULT_LIST(ValueList);
}

ValueList labOperationGetResults(MlirOperation op) {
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

MlirStringRef labValueGetName(MlirValue value) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  MlirAsmState state = mlirAsmStateCreateForOperation(topOf(ownerOfValue(value)), flags);
  Text *text = resultText();
  mlirValuePrintAsOperand(value, state, textAppend, text);
  mlirAsmStateDestroy(state);
  mlirOpPrintingFlagsDestroy(flags);
  return textRef(text);
}

MlirStringRef labBlockPrint(MlirBlock block) {
  Text *text = resultText();
  mlirBlockPrint(block, textAppend, text);
  return textRef(text);
}

MlirStringRef labLocationPrint(MlirLocation location) {
  Text *text = resultText();
  mlirLocationPrint(location, textAppend, text);
  return textRef(text);
}

Json labLocationGetPlace(MlirLocation location) {
  Text *text = resultText();
  textFormat(text, "%l", location);
  return textRef(text);
}
