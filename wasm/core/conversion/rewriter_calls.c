// What the rewriter of a conversion pattern can do beyond the checked rewriter.

#include "core/boundary/exports.h"
#include "core/changes/block_edits.h"
#include "core/changes/checked_rewriter.h"
#include "core/changes/operation_edits.h"
#include "core/changes/refusals.h"
#include "core/conversion/change_log.h"
#include "core/conversion/conversion_backend.h"
#include "core/conversion/converters.h"

static bool checkInPattern(const char *action) {
  if (!conversion || !attempt->applying)
    return reportError(CODE("needs-conversion"), NO_LOCATION,
                       "cannot %s outside the pattern of a conversion", action);
  return checkMayChangeInside(rewrite->root, action);
}

void labConversionSetRewriterInUse(bool inUse) {
  if (conversion && conversion->licence != NobodyMay)
    conversion->licence = inUse ? AnyoneMay : OnlyRewriterMay;
}

void labConversionBeginModification(MlirOperation op) {
  if (checkInPattern("modify an op") && checkMayModify(op) && !opIsNew(op))
    mlirConversionRewriterLogModification(conversion->rewriter, op);
}

/// The driver puts a cast beside the value, and so that must be inside its root.
static bool checkConvertible(MlirValue value) {
  MlirOperation owner = ownerOfValue(value);
  bool isInside =
      isAncestor(rewrite->root, owner) && definingOperation(value).ptr != rewrite->root.ptr;
  return isInside || !owner.ptr || mlirOperationGetBlock(topOf(owner)).ptr ||
         refuseChange(CODE("out-of-scope"), owner,
                      "cannot remap a value from outside the %O that is being converted",
                      rewrite->root);
}

ValueList labConversionRemap(ValueList values) {
  static VECTOR(MlirValue) remapped;
  remapped.count = 0;
  if (!checkInPattern("remap a value"))
    return (ValueList){0};
  FOR_EACH (value, values) {
    MlirValue present = checkConvertible(*value)
                            ? mlirConversionRewriterRemap(conversion->rewriter, *value)
                            : (MlirValue){NULL};
    if (!present.ptr)
      return (ValueList){0};
    PUSH(remapped, present);
  }
  return (ValueList){remapped.data, remapped.count};
}

ValueList labConversionUnpack(MlirValue value) {
  MlirOperation cast = definingOperation(value);
  resultListBegin();
  if (conversion && isNamed(cast, "builtin.unrealized_conversion_cast") &&
      mlirOperationGetNumResults(cast) == 1 && mlirOperationGetNumOperands(cast) != 1)
    FOR_OPERANDS (part, cast)
      resultListAdd(part.ptr);
  else
    resultListAdd(value.ptr);
  return RESULT_LIST(ValueList);
}

static bool checkAllUsable(ValueList values, MlirOperation user) {
  FOR_EACH (value, values)
    if (!checkUsable(*value, user))
      return false;
  return true;
}

void labConversionReplaceWithMultiple(MlirOperation op, IntList sizes, ValueList values) {
  if (!checkInPattern("replace an op") || !backend->checkMayRemove(op, "replace") ||
      !checkInsertionPoint(pointBefore(op), 0, "replace an op") || !checkAllUsable(values, op))
    return;
  if (sizes.count != (size_t)mlirOperationGetNumResults(op)) {
    refuseChange(CODE("wrong-value-count"), op,
                 "cannot replace %O, which has %n, with %n of values; give one for each result", op,
                 mlirOperationGetNumResults(op), "result", sizes.count, "list");
    return;
  }
  VECTOR(MlirValue) packed = {0};
  const MlirValue *next = values.data;
  FOR_RESULTS (result, op) {
    size_t size = sizes.data[resultIndex];
    PUSH(packed,
         size == 1 ? *next : mlirConversionRewriterPack(conversion->rewriter, result, next, size));
    next += size;
  }
  rewriterReplace(op, (ValueList){packed.data, packed.count});
  free(packed.data);
}

static bool checkMayConvertBlocksOf(MlirOperation owner) {
  const char *action = "convert the signature of a block";
  return checkInPattern(action) && checkMayChangeBlocks(owner, action);
}

bool labConversionConvertRegionTypes(MlirRegion region, CallbackId typeConverter) {
  if (!checkMayConvertBlocksOf(mlirRegionGetParentOperation(region)))
    return false;
  // Upstream would stop halfway, and the pattern could then not say that it changed nothing.
  MlirTypeConverter converter = converterFor(typeConverter);
  MlirType converted;
  FOR_BLOCKS (block, region)
    FOR_ARGUMENTS (argument, block)
      if (mlirTypeConverterConvert(converter, mlirValueGetType(argument), &converted) < 0)
        return false;
  return mlirConversionRewriterConvertRegionTypes(conversion->rewriter, region, converter);
}

MlirBlock labConversionConvertSignature(MlirBlock block, IntList sizes, TypeList types,
                                        ValueList values, CallbackId typeConverter) {
  MlirOperation owner = mlirBlockGetParentOperation(block);
  if (!checkMayConvertBlocksOf(owner) || !checkAllUsable(values, owner) ||
      !checkArgumentStandIns(block, values))
    return (MlirBlock){NULL};
  if (sizes.count < (size_t)mlirBlockGetNumArguments(block)) {
    refuseChange(CODE("wrong-value-count"), owner,
                 "cannot convert the signature of a block that has %n with a list of %d; say what "
                 "each becomes, with [] for nothing",
                 mlirBlockGetNumArguments(block), "argument", sizes.count);
    return (MlirBlock){NULL};
  }
  return mlirConversionRewriterConvertSignature(conversion->rewriter, block, sizes.data, types.data,
                                                types.count, values.data,
                                                converterFor(typeConverter));
}
