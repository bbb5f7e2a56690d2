#include "core/expressions/expression.h"
#include "core/formats/kinds.h"
#include "core/formats/parsing.h"
#include "core/ir/context.h"
#include "core/ir/pdl_values.h"
#include "mlir-c/BuiltinAttributes.h"

typedef struct KindParsing {
  Parsing base;
  const KindDefinition *kind;
} KindParsing;

static bool parseElement(KindParsing *parsing, const Element *element);

static const Field *fieldOf(const KindParsing *parsing, const Element *parameter) {
  return &parsing->kind->parameters.data[parameter->index];
}

static MlirAttribute valueOf(const KindParsing *parsing, const Element *parameter) {
  return parsedAttribute(&parsing->base, fieldOf(parsing, parameter)->name);
}

static MlirParsed take(const KindParsing *parsing, bool isOptional, const char *literal) {
  return mlirAsmParserParseLiteral(parsing->base.parser, isOptional, stringRef(literal));
}

static bool fail(const KindParsing *parsing, const char *format, MlirStringRef name) {
  MlirAsmParser parser = parsing->base.parser;
  parseError(parser, mlirAsmParserGetPosition(parser), format, name);
  return false;
}

static bool parseParameter(KindParsing *parsing, const Element *parameter) {
  const Field *field = fieldOf(parsing, parameter);
  MlirAsmParser parser = parsing->base.parser;
  MlirAttribute value;
  if (parseValue(parser, &field->syntax, (Manner){0}, &value) == MlirParsedBadly) {
    parseError(parser, mlirAsmParserGetPosition(parser),
               "failed to parse %S parameter '%S' which is to be a `%S`", parsing->kind->record,
               mlirIdentifierStr(field->name), parsing->kind->cppTypes.data[parameter->index]);
    return false;
  }
  setParsedAttribute(&parsing->base, field->name, value.ptr ? value : absentAttribute());
  return true;
}

static bool isDefault(const KindParsing *parsing, const Element *parameter) {
  MlirAttribute value = valueOf(parsing, parameter);
  return isAbsent(value) || value.ptr == defaultOf(fieldOf(parsing, parameter)).ptr;
}

static bool parseParams(KindParsing *parsing, const Element *list) {
  const Element *lastRequired = list->children.data;
  FOR_EACH (parameter, list->children)
    lastRequired = fieldOf(parsing, parameter)->isOptional ? lastRequired : parameter;
  FOR_EACH (parameter, list->children) {
    bool needsComma =
        parameter != list->children.data &&
        !(fieldOf(parsing, parameter - 1)->isOptional && isDefault(parsing, parameter - 1));
    MlirParsed comma = needsComma ? take(parsing, parameter > lastRequired, ",") : MlirParsedWell;
    if (comma != MlirParsedWell)
      return comma == MlirParsedNothing;
    if (!parseParameter(parsing, parameter))
      return false;
  }
  return true;
}

static bool parseMember(KindParsing *parsing, const Element *list, MlirStringRef key) {
  if (take(parsing, false, "=") != MlirParsedWell)
    return false;
  FOR_EACH (parameter, list->children)
    if (!valueOf(parsing, parameter).ptr &&
        mlirStringRefEqual(key, mlirIdentifierStr(fieldOf(parsing, parameter)->name)))
      return parseParameter(parsing, parameter);
  return fail(parsing, "duplicate or unknown struct parameter name: %S", key);
}

static bool parseStruct(KindParsing *parsing, const Element *list) {
  size_t numRequired = 0;
  FOR_EACH (parameter, list->children)
    numRequired += !fieldOf(parsing, parameter)->isOptional;
  bool allAreRequired = numRequired == list->children.count;
  MlirParsed more = list->children.count > 0 ? MlirParsedWell : MlirParsedNothing;
  for (size_t i = 0; more == MlirParsedWell; ++i) {
    MlirStringRef key;
    MlirParsed parsed =
        mlirAsmParserParseKeyword(parsing->base.parser, numRequired == 0 && i == 0, &key);
    if (parsed == MlirParsedNothing)
      return true;
    if (parsed == MlirParsedBadly)
      return fail(parsing, "expected a parameter name in struct%S", stringRef(""));
    if (!parseMember(parsing, list, key))
      return false;
    more = allAreRequired && i + 1 == numRequired ? MlirParsedNothing
                                                  : take(parsing, !allAreRequired, ",");
  }
  FOR_EACH (parameter, list->children)
    if (more != MlirParsedBadly && !fieldOf(parsing, parameter)->isOptional &&
        !valueOf(parsing, parameter).ptr)
      return fail(parsing, "struct is missing required parameter: %S",
                  mlirIdentifierStr(fieldOf(parsing, parameter)->name));
  return more != MlirParsedBadly;
}

static bool parseFrom(KindParsing *parsing, const Element *branch, const Element *first) {
  for (; first != branch->children.data + branch->children.count; ++first)
    if (!parseElement(parsing, first))
      return false;
  return true;
}

static bool parseOptionalGroup(KindParsing *parsing, const Element *group) {
  const Element *then = &group->children.data[0];
  const Element *first = firstToParse(then);
  MlirParsed parsed = MlirParsedBadly;
  if (first->kind == ElementLiteral)
    parsed = mlirAsmParserParseLiteral(parsing->base.parser, true, first->text);
  else if (first->kind == ElementCustom)
    parsed = parseCustom(&parsing->base, first, true);
  else if (parseParameter(parsing, first))
    parsed = isDefault(parsing, first) ? MlirParsedNothing : MlirParsedWell;
  if (parsed == MlirParsedNothing)
    return parseElement(parsing, then + 1);
  return parsed == MlirParsedWell && parseFrom(parsing, then, first + 1);
}

static bool parseElement(KindParsing *parsing, const Element *element) {
  switch (element->kind) {
  case ElementGroup:
    return parseFrom(parsing, element, element->children.data);
  case ElementLiteral:
    return mlirAsmParserParseLiteral(parsing->base.parser, false, element->text) == MlirParsedWell;
  case ElementAttribute:
    return parseParameter(parsing, element);
  case ElementParams:
    return parseParams(parsing, element);
  case ElementStruct:
    return parseStruct(parsing, element);
  case ElementOptional:
    return parseOptionalGroup(parsing, element);
  case ElementCustom:
    return parseCustom(&parsing->base, element, false) == MlirParsedWell;
  default:
    return true;
  }
}

static bool takeSelfType(KindParsing *parsing, MlirType type, const char *at) {
  FOR_EACH (field, parsing->kind->parameters) {
    const char *problem = NULL;
    if (!field->isSelfType)
      continue;
    if (!type.ptr)
      problem = field->isOptional ? NULL : "expected a trailing type";
    else if (!mayHold(field->syntax.isOfClass, typeDatum(type), (MlirOperation){0}))
      problem = "invalid kind of type specified";
    else
      setParsedAttribute(&parsing->base, field->name, mlirTypeAttrGet(type));
    if (problem)
      return parseError(parsing->base.parser, at, "%s", problem) == MlirParsedWell;
  }
  return true;
}

MlirAttribute parseKindBody(MlirAsmParser parser, const KindDefinition *kind, MlirType type,
                            const MlirStringRef *text) {
  KindParsing parsing = {{.parser = parser, .fields = kind->parameters}, kind};
  const char *at = mlirAsmParserGetPosition(parser);
  MlirStringRef kept = text ? *text : stringRef("");
  bool isRead = takeSelfType(&parsing, type, at) &&
                (kind->keepsText ? text || mlirAsmParserTakeBody(parser, &kept)
                                 : parseElement(&parsing, kind->format));

  VECTOR(MlirAttribute) parameters = {0};
  FOR_EACH (field, kind->parameters) {
    MlirAttribute value = parsedAttribute(&parsing.base, field->name);
    value = value.ptr || (kind->keepsText && !field->isSelfType) ? value : defaultOf(field);
    PUSH(parameters, value.ptr ? value : absentAttribute());
  }
  if (kind->keepsText)
    PUSH(parameters, mlirStringAttrGet(theContext, kept));
  for (size_t i = 0; kind->hasAnyParameters && i < parsing.base.attributes.count; ++i)
    PUSH(parameters, parsing.base.attributes.data[i].attribute);

  MlirAttribute instance = {NULL};
  if (isRead)
    instance = instantiateKind(kind, (AttributeList){parameters.data, parameters.count},
                               mlirAsmParserGetLocation(parser, at));
  free(parameters.data);
  free(parsing.base.attributes.data);
  return instance;
}
