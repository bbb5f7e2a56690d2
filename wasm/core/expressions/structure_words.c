// Asking about ops, values and regions.

#include "core/expressions/vocabulary.h"

#include "capi/Folding.h"
#include "core/ir/navigation.h"

static Datum valuesOf(MlirOperation op, bool ofResults, MlirValueGroup span) {
  Datum *values = NULL;
  Datum list = listDatum(span.size, &values);
  for (int i = 0; i < span.size; ++i)
    values[i] = valueDatum(
        (ofResults ? mlirOperationGetResult : mlirOperationGetOperand)(op, span.start + i));
  return list;
}

/// The groups are spelled with `1`, `?` and `*`, after an `s` if the op states their sizes.
static Datum groupOf(const Datum *in, bool ofResults) {
  MlirStringRef spelled = in[1].string;
  bool hasSizes = stringStartsWith(spelled, "s");
  VECTOR(MlirGroup) groups = {0};
  for (size_t i = hasSizes; i < spelled.length; ++i)
    PUSH(groups, (MlirGroup){.kind = spelled.data[i] == '1' ? MlirGroupSingle : MlirGroupVariadic});
  MlirValueGroup span = {0};
  if ((uint64_t)in[2].integer < groups.count)
    span = locateGroup(in->op, (MlirGroups){groups.data, groups.count, hasSizes}, ofResults,
                       (int)in[2].integer);
  free(groups.data);
  return valuesOf(in->op, ofResults, span);
}

static Datum countUses(const Datum *in) {
  // Nobody asks for more.
  int64_t count = 0;
  for (MlirOpOperand use = mlirValueGetFirstUse(in->value); use.ptr && count < 2;
       use = mlirOpOperandGetNextUse(use))
    ++count;
  return integerDatum(count);
}

static Datum countBlocks(const Datum *in) {
  int64_t count = 0;
  FOR_BLOCKS (block, in->region)
    ++count;
  return integerDatum(count);
}

WORD(operandGroup, groupOf(in, false))
WORD(resultGroup, groupOf(in, true))
WORD(operandsOf, valuesOf(in->op, false, (MlirValueGroup){0, mlirOperationGetNumOperands(in->op)}))
WORD(resultsOf, valuesOf(in->op, true, (MlirValueGroup){0, mlirOperationGetNumResults(in->op)}))
WORD(definingOp, opDatum(definingOperation(in->value)))
WORD(parentOp, opDatum(mlirOperationGetParentOperation(in->op)))
WORD(hasName, integerDatum(mlirStringRefEqual(nameOf(in->op), in[1].string)))
WORD(isBlockArgument, integerDatum(mlirValueIsABlockArgument(in->value)))
WORD(constantOf, attributeDatum(mlirValueGetConstant(in->value)))

const Word structureWords[] = {
    CALL("labOperandGroup", "Osi", operandGroup),
    CALL("labResultGroup", "Osi", resultGroup),
    CALL("getOperands", "O", operandsOf),
    CALL("labResults", "O", resultsOf),
    CALL("getDefiningOp", "V", definingOp),
    CALL("getParentOp", "O", parentOp),
    CALL("labIsOp", "Os", hasName),
    CALL("isa<BlockArgument>", "V", isBlockArgument),
    CALL("labUses", "V", countUses),
    CALL("labBlocks", "G", countBlocks),
    CALL("labConstant", "V", constantOf),
    {0},
};
