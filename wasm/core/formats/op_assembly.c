#include "core/formats/op_assembly.h"

#include "capi/IR.h"
#include "core/expressions/expression.h"
#include "core/ir/context.h"
#include "mlir-c/BuiltinAttributes.h"

static Slot *slotAt(const Parsing *parsing, MlirOpPart part, int index) {
  return &parsing->slots[part][index - ALL_GROUPS];
}

/// What a group's types are deduced from; unknown, after an error, if the source has a wrong type.
static Datum sourceOf(const Parsing *parsing, const Group *group) {
  if (group->source == FromNothing)
    return NULL_DATUM;
  if (group->source == FromAttribute) {
    MlirAttribute given = parsedAttribute(parsing, parsing->fields.data[group->sourceIndex].name);
    return given.ptr ? typeDatum(mlirAttributeGetTypeOrNull(given)) : NULL_DATUM;
  }
  MlirOpPart part = group->source == FromOperand ? MlirOpOperands : MlirOpResults;
  const Group *source = &parsing->op->parts[part].data[group->sourceIndex];
  const Slot *slot = slotAt(parsing, part, group->sourceIndex);
  Datum *types = NULL;
  Datum list = listDatum(slot->types.count, &types);
  for (size_t i = 0; i < slot->types.count; ++i) {
    types[i] = typeDatum(slot->types.data[i]);
    if (!group->deduced || mayHold(source->constraint.holds, types[i], (MlirOperation){0}))
      continue;
    parseError(parsing->parser, mlirAsmParserGetNamePosition(parsing->parser),
               "'%S' must be %S, but got '%T'", source->name, source->constraint.summary,
               types[i].type);
    return UNKNOWN_DATUM;
  }
  if (source->kind == MlirGroupVariadic)
    return list;
  return slot->types.count > 0 ? types[0] : NULL_DATUM;
}

/// One deduced type serves `count` values.
static bool deduceTypes(const Parsing *parsing, const Group *group, size_t count, Slot *slot) {
  const char *at = mlirAsmParserGetNamePosition(parsing->parser);
  dataBegin();
  Datum source = sourceOf(parsing, group);
  Datum deduced = source;
  if (group->deduced && source.kind != DatumUnknown)
    deduced = evaluateExpression(group->deduced, &source, 1,
                                 mlirAsmParserGetLocation(parsing->parser, at));
  MlirPDLValue types = datumToPDL(deduced, MlirPDLValueTypeRange);
  bool isKnown = types.ptr && (deduced.kind != DatumNull || group->kind != MlirGroupSingle);
  for (size_t i = 0; isKnown && i < (deduced.kind == DatumType ? count : types.count); ++i)
    PUSH(slot->types, types.types[deduced.kind == DatumType ? 0 : i]);
  dataEnd();
  if (!isKnown && source.kind != DatumUnknown)
    parseError(parsing->parser, at, "cannot tell the type of '%S' from the rest", group->name);
  return isKnown;
}

static bool deduceAll(const Parsing *parsing, MlirOpPart part) {
  FOR_EACH (group, parsing->op->parts[part]) {
    Slot *slot = slotAt(parsing, part, (int)(group - parsing->op->parts[part].data));
    const Slot *all = slotAt(parsing, part, ALL_GROUPS);
    size_t count = part == MlirOpOperands ? slot->operands.count : 1;
    if (all->hasOperands)
      count = parsing->op->parts[part].count == 1 ? all->operands.count : 1;
    if (group->source != FromFormat && !deduceTypes(parsing, group, count, slot))
      return false;
  }
  return true;
}

static bool resolve(const Parsing *parsing, const Slot *slot) {
  if (slot->operands.count != slot->types.count) {
    parseError(parsing->parser, slot->at ? slot->at : mlirAsmParserGetNamePosition(parsing->parser),
               "%d operands present, but expected %d", slot->operands.count, slot->types.count);
    return false;
  }
  for (size_t i = 0; i < slot->operands.count; ++i)
    if (!mlirParsedOpAddOperand(parsing->parser, slot->operands.data[i], slot->types.data[i]))
      return false;
  return true;
}

static bool addOperands(const Parsing *parsing) {
  Slot *all = slotAt(parsing, MlirOpOperands, ALL_GROUPS);
  for (size_t i = 0; i < parsing->op->parts[MlirOpOperands].count; ++i) {
    const Slot *slot = slotAt(parsing, MlirOpOperands, (int)i);
    if (!all->hasOperands && !all->hasTypes && !resolve(parsing, slot))
      return false;
    for (size_t j = 0; all->hasTypes && j < slot->operands.count; ++j)
      PUSH(all->operands, slot->operands.data[j]);
    for (size_t j = 0; all->hasOperands && j < slot->types.count; ++j)
      PUSH(all->types, slot->types.data[j]);
  }
  return resolve(parsing, all);
}

static void setSizes(Parsing *parsing, MlirIdentifier name, const int32_t *sizes, size_t count) {
  setParsedAttribute(parsing, name, mlirDenseI32ArrayGet(theContext, (intptr_t)count, sizes));
}

static void addSegmentSizes(Parsing *parsing, bool ofResults) {
  MlirOpPart part = ofResults ? MlirOpResults : MlirOpOperands;
  const Slot *all = slotAt(parsing, part, ALL_GROUPS);
  if (ofResults ? all->hasTypes : all->hasOperands)
    return;
  VECTOR(int32_t) sizes = {0};
  FOR_EACH (group, parsing->op->parts[part]) {
    const Slot *slot = slotAt(parsing, part, (int)sizes.count);
    size_t count = ofResults ? slot->types.count : slot->operands.count;
    PUSH(sizes, group->kind == MlirGroupSingle ? 1 : (int32_t)count);
    if (group->sizesAttribute.ptr)
      setSizes(parsing, group->sizesAttribute, slot->sizes.data, slot->sizes.count);
  }
  if (groupsOf(parsing->op->signature, ofResults).hasSizes)
    setSizes(parsing,
             identifier(stringRef(ofResults ? "resultSegmentSizes" : "operandSegmentSizes")),
             sizes.data, sizes.count);
  free(sizes.data);
}

static void addRegions(const Parsing *parsing) {
  for (int i = ALL_GROUPS; i < (int)parsing->op->parts[MlirOpRegions].count; ++i) {
    Slot *slot = slotAt(parsing, MlirOpRegions, i);
    FOR_EACH (region, slot->regions)
      mlirParsedOpAddRegion(parsing->parser, *region);
    // One that an optional group has left out.
    if (i != ALL_GROUPS && slot->regions.count == 0 && !slotAt(parsing, MlirOpRegions, -1)->at &&
        parsing->op->parts[MlirOpRegions].data[i].kind == MlirGroupSingle)
      mlirParsedOpAddRegion(parsing->parser, mlirRegionCreate());
    slot->regions.count = 0;
  }
}

bool assembleOp(Parsing *parsing) {
  const OpDefinition *op = parsing->op;
  if (!deduceAll(parsing, MlirOpResults) || !deduceAll(parsing, MlirOpOperands))
    return false;
  addSegmentSizes(parsing, false);
  addSegmentSizes(parsing, true);
  FOR_EACH (entry, parsing->attributes)
    mlirParsedOpAddAttribute(parsing->parser, entry->name, entry->attribute);
  addRegions(parsing);
  for (int i = ALL_GROUPS; i < (int)op->parts[MlirOpSuccessors].count; ++i)
    FOR_EACH (block, slotAt(parsing, MlirOpSuccessors, i)->blocks)
      mlirParsedOpAddSuccessor(parsing->parser, *block);
  for (int i = ALL_GROUPS; i < (int)op->parts[MlirOpResults].count; ++i)
    FOR_EACH (type, slotAt(parsing, MlirOpResults, i)->types)
      mlirParsedOpAddResult(parsing->parser, *type);
  return addOperands(parsing) &&
         (!op->formatInfersResults || mlirParsedOpInferResults(parsing->parser));
}
