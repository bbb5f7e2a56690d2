#include "core/formats/op_assembly.h"
#include "core/formats/ops.h"
#include "core/ir/context.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

static bool parseElement(Parsing *parsing, const Element *element, bool isInGroup);

static bool takes(const Parsing *parsing, const char *literal) {
  return mlirAsmParserParseLiteral(parsing->parser, true, stringRef(literal)) == MlirParsedWell;
}

static bool expects(const Parsing *parsing, const char *literal) {
  return mlirAsmParserParseLiteral(parsing->parser, false, stringRef(literal)) == MlirParsedWell;
}

static const Group *groupOf(const Parsing *parsing, const Element *element) {
  static const Group all = {.kind = MlirGroupVariadic};
  return element->index == ALL_GROUPS ? &all
                                      : &parsing->op->parts[element->kind].data[element->index];
}

typedef MlirParsed (*ItemParser)(Parsing *parsing, Slot *slot, bool isOptional);

static MlirParsed parseOperand(Parsing *parsing, Slot *slot, bool isOptional) {
  MlirUnresolvedOperand operand;
  MlirParsed parsed = mlirAsmParserParseOperand(parsing->parser, isOptional, &operand);
  if (parsed == MlirParsedWell)
    PUSH(slot->operands, operand);
  return parsed;
}

static MlirParsed parseType(Parsing *parsing, Slot *slot, bool isOptional) {
  MlirType type;
  MlirParsed parsed = mlirAsmParserParseType(parsing->parser, isOptional, &type);
  if (parsed == MlirParsedWell)
    PUSH(slot->types, type);
  return parsed;
}

static MlirParsed parseSuccessor(Parsing *parsing, Slot *slot, bool isOptional) {
  MlirBlock block;
  MlirParsed parsed = mlirAsmParserParseSuccessor(parsing->parser, isOptional, &block);
  if (parsed == MlirParsedWell)
    PUSH(slot->blocks, block);
  return parsed;
}

static void completeRegion(const Parsing *parsing, MlirRegion region) {
  if (parsing->op->implicitTerminator.ptr)
    mlirParsedOpEnsureTerminator(parsing->parser, region,
                                 mlirIdentifierStr(parsing->op->implicitTerminator));
  else if (parsing->op->hasSingleBlocks && !mlirRegionGetFirstBlock(region).ptr)
    mlirRegionAppendOwnedBlock(region, mlirBlockCreate(0, NULL, NULL));
}

static MlirParsed parseBareRegion(Parsing *parsing, Slot *slot, bool isOptional) {
  MlirRegion region = mlirRegionCreate();
  MlirParsed parsed = mlirAsmParserParseRegion(parsing->parser, isOptional, region, NULL, 0);
  if (parsed == MlirParsedNothing)
    mlirRegionDestroy(region);
  else
    PUSH(slot->regions, region);
  return parsed;
}

static MlirParsed parseRegion(Parsing *parsing, Slot *slot, bool isOptional) {
  MlirParsed parsed = parseBareRegion(parsing, slot, isOptional);
  if (parsed == MlirParsedWell)
    completeRegion(parsing, slot->regions.data[slot->regions.count - 1]);
  return parsed;
}

static bool parseItems(Parsing *parsing, Slot *slot, MlirGroupKind kind, bool mayBeEmpty,
                       ItemParser parseItem) {
  MlirParsed parsed = parseItem(parsing, slot, mayBeEmpty);
  while (kind == MlirGroupVariadic && parsed == MlirParsedWell && takes(parsing, ","))
    parsed = parseItem(parsing, slot, false);
  return parsed != MlirParsedBadly;
}

static bool parseLists(Parsing *parsing, Slot *slot, ItemParser parseItem) {
  do {
    if (!takes(parsing, "("))
      return true;
    size_t before = slot->operands.count;
    if (!parseItems(parsing, slot, MlirGroupVariadic, true, parseItem) || !expects(parsing, ")"))
      return false;
    if (parseItem == parseOperand)
      PUSH(slot->sizes, (int32_t)(slot->operands.count - before));
  } while (takes(parsing, ","));
  return true;
}

static bool parseGroup(Parsing *parsing, const Element *element) {
  static const ItemParser parsers[] = {parseRegion, NULL, parseSuccessor, parseOperand};
  const Group *group = groupOf(parsing, element);
  Slot *slot = slotOf(parsing, element);
  slot->at = mlirAsmParserGetPosition(parsing->parser);
  slot->hasOperands = true;
  if (group->sizesAttribute.ptr)
    return parseLists(parsing, slot, parseOperand);
  return parseItems(parsing, slot, group->kind, group->kind != MlirGroupSingle,
                    parsers[element->kind]);
}

static bool parseTypes(Parsing *parsing, const Element *directive) {
  const Group *group = groupOf(parsing, directive->children.data);
  Slot *slot = slotOf(parsing, directive->children.data);
  slot->hasTypes = true;
  if (group->sizesAttribute.ptr)
    return parseLists(parsing, slot, parseType);
  if (group->kind != MlirGroupSingle || !group->syntax.isOfClass)
    return parseItems(parsing, slot, group->kind, group->kind == MlirGroupOptional, parseType);
  MlirAttribute type;
  if (parseValue(parsing->parser, &group->syntax, (Manner){.isQualified = directive->flag},
                 &type) != MlirParsedWell)
    return false;
  PUSH(slot->types, mlirTypeAttrGetValue(type));
  return true;
}

static bool parseFunctionalType(Parsing *parsing, const Element *directive) {
  const char *at = mlirAsmParserGetPosition(parsing->parser);
  MlirType type;
  if (mlirAsmParserParseType(parsing->parser, false, &type) != MlirParsedWell)
    return false;
  if (!mlirTypeIsAFunction(type))
    return parseError(parsing->parser, at, "invalid kind of type specified") == MlirParsedWell;
  Slot *inputs = slotOf(parsing, &directive->children.data[0]);
  Slot *results = slotOf(parsing, &directive->children.data[1]);
  inputs->hasTypes = results->hasTypes = true;
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(type); ++i)
    PUSH(inputs->types, mlirFunctionTypeGetInput(type, i));
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(type); ++i)
    PUSH(results->types, mlirFunctionTypeGetResult(type, i));
  return true;
}

static MlirParsed parseAttribute(Parsing *parsing, const Element *element, bool isOptional) {
  const Field *field = &parsing->fields.data[element->index];
  MlirAttribute value;
  MlirParsed parsed =
      parseValue(parsing->parser, &field->syntax,
                 (Manner){isOptional, element->flag, mlirIdentifierStr(field->name)}, &value);
  if (parsed == MlirParsedWell)
    setParsedAttribute(parsing, field->name, value);
  return parsed;
}

static bool parseAttrDict(Parsing *parsing, bool withKeyword) {
  const char *at = mlirAsmParserGetPosition(parsing->parser);
  MlirAttribute dictionary = mlirAsmParserParseOptionalAttrDict(parsing->parser, withKeyword);
  return dictionary.ptr && addParsedAttributes(parsing, dictionary, at);
}

static const Element *ifUnit(const OpDefinition *definition, const Element *element) {
  return element->kind == ElementAttribute && definition->attributes.data[element->index].isUnit
             ? element
             : NULL;
}

const Element *impliedAnchorOf(const OpDefinition *definition, const Element *group) {
  const Element *anchor = anchorOf(group);
  const Element *branches = group->children.data;
  return anchor == firstToParse(&branches[0]) || anchor == firstToParse(&branches[1])
             ? NULL
             : ifUnit(definition, anchor);
}

const Element *impliedAttributeOf(const OpDefinition *definition, const Element *clause) {
  return clause->children.count == 2 ? ifUnit(definition, &clause->children.data[1]) : NULL;
}

/// Parses a branch or a clause from `first` on. Coming to `implied` sets that unit attribute.
static bool parseFrom(Parsing *parsing, const Element *branch, const Element *first,
                      const Element *implied, bool isInGroup) {
  for (; first != branch->children.data + branch->children.count; ++first) {
    if (implied && first == implied)
      setParsedAttribute(parsing, parsing->fields.data[first->index].name,
                         mlirUnitAttrGet(theContext));
    else if (!parseElement(parsing, first, isInGroup))
      return false;
  }
  return true;
}

static MlirParsed parseGuard(Parsing *parsing, const Element *first) {
  if (first->kind == ElementLiteral)
    return mlirAsmParserParseLiteral(parsing->parser, true, first->text);
  if (first->kind == ElementAttribute)
    return parseAttribute(parsing, first, true);
  if (first->kind == ElementCustom)
    return parseCustom(parsing, first, true);
  Slot *slot = slotOf(parsing, first);
  if (first->kind != ElementRegion || groupOf(parsing, first)->kind != MlirGroupSingle) {
    if (!parseGroup(parsing, first))
      return MlirParsedBadly;
    return slot->operands.count + slot->regions.count > 0 ? MlirParsedWell : MlirParsedNothing;
  }
  MlirParsed parsed = parseBareRegion(parsing, slot, true);
  if (parsed != MlirParsedWell)
    return parsed;
  if (!mlirRegionGetFirstBlock(slot->regions.data[0]).ptr)
    return MlirParsedNothing;
  completeRegion(parsing, slot->regions.data[0]);
  return MlirParsedWell;
}

static bool parseOptionalGroup(Parsing *parsing, const Element *group) {
  const Element *then = &group->children.data[0];
  const Element *implied = impliedAnchorOf(parsing->op, group);
  const Element *first = firstToParse(then);
  MlirParsed parsed = parseGuard(parsing, first);
  if (parsed == MlirParsedNothing)
    return parseFrom(parsing, then + 1, then[1].children.data, implied, true);
  return parsed == MlirParsedWell && parseFrom(parsing, then, first + 1, implied, true);
}

static bool parseClauses(Parsing *parsing, const Element *list) {
  bool *isSeen = calloc(list->children.count, sizeof *isSeen);
  bool isRead = true;
  for (size_t i = 0; isRead && i < list->children.count;) {
    const Element *clause = &list->children.data[i];
    const Element *keyword = clause->children.data;
    if (mlirAsmParserParseLiteral(parsing->parser, true, keyword->text) != MlirParsedWell) {
      ++i;
      continue;
    }
    if (isSeen[i])
      parseError(parsing->parser, mlirAsmParserGetNamePosition(parsing->parser),
                 "`%S` clause can appear at most once in the expansion of the oilist directive",
                 keyword->text);
    isRead = !isSeen[i] && parseFrom(parsing, clause, keyword + 1,
                                     impliedAttributeOf(parsing->op, clause), false);
    isSeen[i] = true;
    i = 0;
  }
  free(isSeen);
  return isRead;
}

static bool parseElement(Parsing *parsing, const Element *element, bool isInGroup) {
  switch (element->kind) {
  case ElementRegion:
  case ElementSuccessor:
  case ElementOperand:
    return parseGroup(parsing, element);
  case ElementGroup:
    return parseFrom(parsing, element, element->children.data, NULL, false);
  case ElementLiteral:
    return mlirAsmParserParseLiteral(parsing->parser, false, element->text) == MlirParsedWell;
  case ElementAttribute:
    return parseAttribute(parsing, element,
                          !isInGroup && parsing->fields.data[element->index].isOptional) !=
           MlirParsedBadly;
  case ElementAttrDict:
    return parseAttrDict(parsing, element->flag);
  case ElementPropDict:
    return !takes(parsing, "<") || (parseAttrDict(parsing, false) && expects(parsing, ">"));
  case ElementType:
    return parseTypes(parsing, element);
  case ElementFunctionalType:
    return parseFunctionalType(parsing, element);
  case ElementOptional:
    return parseOptionalGroup(parsing, element);
  case ElementOIList:
    return parseClauses(parsing, element);
  case ElementCustom:
    return parseCustom(parsing, element, false) == MlirParsedWell;
  default:
    return true;
  }
}

static void releaseSlots(Slot *slots, size_t count) {
  for (Slot *slot = slots; slot != slots + count; ++slot) {
    FOR_EACH (region, slot->regions)
      mlirRegionDestroy(*region);
    free(slot->operands.data);
    free(slot->sizes.data);
    free(slot->types.data);
    free(slot->regions.data);
    free(slot->blocks.data);
  }
  free(slots);
}

MlirParsed parseDefinedOp(const OpDefinition *definition, MlirAsmParser parser) {
  if (!definition->format && definition->whyGeneric.length == 0)
    return MlirParsedNothing;
  if (!definition->format)
    return parseError(parser, mlirAsmParserGetNamePosition(parser),
                      "%S; write it in the generic form: \"%S\"(operands) : (types) -> (types)",
                      definition->whyGeneric, mlirIdentifierStr(definition->name));

  Parsing parsing = {.parser = parser, .op = definition, .fields = definition->attributes};
  size_t numSlots = 0;
  for (int part = 0; part < NUM_PARTS; ++part)
    numSlots += definition->parts[part].count + 1;
  parsing.slots[0] = calloc(numSlots, sizeof(Slot));
  for (int part = 1; part < NUM_PARTS; ++part)
    parsing.slots[part] = parsing.slots[part - 1] + definition->parts[part - 1].count + 1;

  bool isRead = parseElement(&parsing, definition->format, false) && assembleOp(&parsing);
  releaseSlots(parsing.slots[0], numSlots);
  free(parsing.attributes.data);
  return isRead ? MlirParsedWell : MlirParsedBadly;
}
