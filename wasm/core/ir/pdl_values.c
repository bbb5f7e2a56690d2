#include "core/ir/pdl_values.h"

#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/Dialect/PDL.h"
#include "llvm/irdl_hooks.h"

static Arena ranges;

static MlirAttribute absent;

MlirAttribute absentAttribute(void) {
  if (!absent.ptr)
    absent = mlirLocationGetAttribute(
        mlirLocationNameGet(theContext, stringRef("<absent>"), (MlirLocation){NULL}));
  return absent;
}

bool isAbsent(MlirAttribute attribute) { return !attribute.ptr || attribute.ptr == absent.ptr; }

MlirPDLValueKind pdlKindOf(MlirValue handle) {
  MlirType type = mlirValueGetType(handle);
  if (mlirTypeIsAPDLRangeType(type))
    return mlirTypeIsAPDLTypeType(mlirPDLRangeTypeGetElementType(type)) ? MlirPDLValueTypeRange
                                                                        : MlirPDLValueValueRange;
  if (mlirTypeIsAPDLAttributeType(type))
    return MlirPDLValueAttribute;
  if (mlirTypeIsAPDLOperationType(type))
    return MlirPDLValueOperation;
  return mlirTypeIsAPDLTypeType(type) ? MlirPDLValueType : MlirPDLValueValue;
}

const int32_t *pdlResultKinds(Arena *arena, MlirOperation op) {
  int32_t *kinds = arenaAllocate(arena, mlirOperationGetNumResults(op), sizeof *kinds);
  FOR_RESULTS (result, op)
    kinds[resultIndex] = pdlKindOf(result);
  return kinds;
}

MlirPDLValue pdlRange(MlirPDLValueKind kind, const void *elements, size_t count) {
  return (MlirPDLValue){kind, count, {arenaCopy(&ranges, elements, count, sizeof(void *))}};
}

void pdlReleaseRanges(void) { arenaReset(&ranges); }

static ValueList listValues(MlirOperation op, intptr_t count,
                            MlirValue (*get)(MlirOperation, intptr_t)) {
  MlirValue *values = arenaAllocate(&ranges, count, sizeof *values);
  for (intptr_t i = 0; i < count; ++i)
    values[i] = get(op, i);
  return (ValueList){values, count};
}

ValueList pdlOperands(MlirOperation op) {
  return listValues(op, mlirOperationGetNumOperands(op), mlirOperationGetOperand);
}

ValueList pdlResults(MlirOperation op) {
  return listValues(op, mlirOperationGetNumResults(op), mlirOperationGetResult);
}

MlirPDLValue pdlGroup(MlirOperation op, bool ofResults, ValueList all, int index, bool isRange) {
  MlirPDLValue group = {.kind = isRange ? MlirPDLValueValueRange : MlirPDLValueValue};
  size_t start = index < 0 ? 0 : index;
  size_t count = all.count - start;
  MlirValueGroup declared;
  if (index >= 0 && mlirHookFindGroup(op, ofResults, index, isRange, &declared)) {
    if (declared.size < 0)
      return group;
    start = declared.start;
    count = declared.size;
  } else if (index >= 0 &&
             mlirOperationHasTrait(op, ofResults ? MlirOperationTraitResultSegments
                                                 : MlirOperationTraitOperandSegments)) {
    MlirAttribute sizes = attributeOf(op, ofResults ? "resultSegmentSizes" : "operandSegmentSizes");
    if (index >= mlirDenseArrayGetNumElements(sizes))
      return group;
    start = 0;
    for (int i = 0; i < index; ++i)
      start += mlirDenseI32ArrayGetElement(sizes, i);
    count = mlirDenseI32ArrayGetElement(sizes, index);
  } else if (start > all.count) {
    return group;
  }

  if (isRange)
    return pdlRange(group.kind, all.data + start, count);
  if (count == 1)
    group.value = all.data[start];
  return group;
}

MlirPDLValue pdlTypeOf(MlirPDLValue value) {
  MlirPDLValue type = {.kind = pdlIsRange(value.kind) ? MlirPDLValueTypeRange : MlirPDLValueType};
  if (!value.ptr)
    return type;
  if (value.kind == MlirPDLValueValue) {
    type.type = mlirValueGetType(value.value);
  } else if (value.kind == MlirPDLValueAttribute) {
    type.type = mlirAttributeGetTypeOrNull(value.attribute);
  } else {
    MlirType *types = arenaAllocate(&ranges, value.count, sizeof *types);
    for (size_t i = 0; i < value.count; ++i)
      types[i] = mlirValueGetType(value.values[i]);
    type.types = types;
    type.count = value.count;
  }
  return type;
}

MlirPDLValue pdlTypeLiteral(MlirAttribute literal) {
  if (mlirAttributeIsAType(literal))
    return (MlirPDLValue){.kind = MlirPDLValueType, .type = mlirTypeAttrGetValue(literal)};
  intptr_t count = mlirArrayAttrGetNumElements(literal);
  MlirType *types = arenaAllocate(&ranges, count, sizeof *types);
  for (intptr_t i = 0; i < count; ++i)
    types[i] = mlirTypeAttrGetValue(mlirArrayAttrGetElement(literal, i));
  return (MlirPDLValue){.kind = MlirPDLValueTypeRange, .count = count, .types = types};
}

bool pdlEqual(MlirPDLValue first, MlirPDLValue second) {
  if (!pdlIsRange(first.kind))
    return first.ptr == second.ptr;
  return first.ptr && second.ptr && first.count == second.count &&
         memcmp(first.ptr, second.ptr, first.count * sizeof(void *)) == 0;
}

void pdlDescribe(Text *text, MlirPDLValue value, ValueNamer appendName) {
  if (!value.ptr) {
    textFormat(text, "nothing");
  } else if (value.kind == MlirPDLValueAttribute) {
    textFormat(text, "%A", value.attribute);
  } else if (value.kind == MlirPDLValueOperation) {
    textAppend(nameOf(value.op), text);
  } else if (value.kind == MlirPDLValueType) {
    textFormat(text, "%T", value.type);
  } else if (value.kind == MlirPDLValueValue) {
    appendName(text, value.value);
  } else {
    MlirPDLValueKind kind =
        value.kind == MlirPDLValueTypeRange ? MlirPDLValueType : MlirPDLValueValue;
    textFormat(text, "(");
    for (size_t i = 0; i < value.count; ++i) {
      textFormat(text, i > 0 ? ", " : "");
      pdlDescribe(text, (MlirPDLValue){.kind = kind, .ptr = value.values[i].ptr}, appendName);
    }
    textFormat(text, ")");
  }
}
