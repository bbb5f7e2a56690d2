#include "core/irdl/terminators.h"

#include "core/ir/navigation.h"
#include "core/irdl/signatures.h"

static bool isFromIRDL(MlirOperation op) {
  const MlirOpSignature *signature = op.ptr ? signatureNamed(mlirOperationGetName(op)) : NULL;
  return signature && !signature->isFromODS;
}

static bool isAt(MlirOperation op, MlirLocation error) {
  return op.ptr && mlirOperationGetLocation(op).ptr == error.ptr;
}

static bool describeBlock(Text *text, MlirBlock block, MlirLocation error) {
  MlirOperation parent = mlirBlockGetParentOperation(block);
  MlirOperation last = mlirBlockGetLastOperation(block);
  bool lacksOne = mlirBlockLacksTerminator(block) && (isAt(last, error) || isAt(parent, error));
  // Most terminators insist on their own kind of parent.
  bool hasStrangeOne =
      isAt(last, error) && mlirOperationHasTrait(last, MlirOperationTraitTerminator) &&
      !stringStartsWith(nameOf(last), "llvm.") && mlirOperationGetNumSuccessors(last) == 0;
  if (lacksOne && isFromIRDL(last))
    textFormat(text, "%O is defined in IRDL, which cannot make an op a terminator in MLIR 19; ",
               last);
  else if ((lacksOne || hasStrangeOne) && isFromIRDL(parent))
    textFormat(text,
               "%O is defined in IRDL, which cannot give it a terminator of its own, or let it do "
               "without; ",
               parent);
  else
    return false;
  if (isFromIRDL(parent))
    textFormat(text,
               "end the block with 'llvm.return' or 'llvm.unreachable', which fit any region");
  else
    textFormat(text, "follow it with the op that ends a region of %O", parent);
  textFormat(text, ", or add the trait Terminator or NoTerminator with addOpHooks");
  return true;
}

bool describeIRDLTerminator(Text *text, MlirOperation root, MlirLocation error) {
  Operations ops = collectOperations(root, MlirWalkPreOrder);
  bool found = false;
  FOR_EACH (op, ops)
    FOR_REGIONS (region, *op)
      FOR_BLOCKS (block, region)
        found = found || describeBlock(text, block, error);
  free(ops.data);
  return found;
}
