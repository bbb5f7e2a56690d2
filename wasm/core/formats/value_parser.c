#include "capi/Folding.h"
#include "core/definitions/enums.h"
#include "core/expressions/expression.h"
#include "core/formats/kinds.h"
#include "core/formats/values.h"
#include "core/ir/context.h"
#include "core/ir/pdl_values.h"
#include "mlir-c/BuiltinAttributes.h"

MlirParsed parseError(MlirAsmParser parser, const char *at, const char *format, ...) {
  Text message = {0};
  va_list arguments;
  va_start(arguments, format);
  textFormatList(&message, format, arguments);
  va_end(arguments);
  mlirAsmParserEmitError(parser, at, textRef(&message));
  free(message.data);
  return MlirParsedBadly;
}

static MlirParsed unlessNull(MlirAttribute value) {
  return value.ptr ? MlirParsedWell : MlirParsedBadly;
}

/// A bundled dialect's own parser is out of reach, but takes the same text after the name.
static MlirAttribute parseForeignBody(MlirAsmParser parser, MlirStringRef name) {
  const char *at = mlirAsmParserGetPosition(parser);
  MlirStringRef body;
  if (!mlirAsmParserTakeBody(parser, &body))
    return (MlirAttribute){NULL};
  MlirStringRef dialect = dialectOfName(name);
  Text text = {0};
  textFormat(&text, "%S<%S %S>", dialect,
             mlirStringRefCreate(name.data + dialect.length + 1, name.length - dialect.length - 1),
             body);
  PUSH(text, '\0');
  Finding finding;
  beginFinding(&finding);
  MlirAttribute value = mlirAttributeParseGet(theContext, stringRef(text.data));
  endFinding(&finding);
  if (!value.ptr)
    parseError(parser, at, "%S", textRef(&finding.message));
  free(finding.message.data);
  free(text.data);
  return value;
}

static MlirType impliedTypeOf(const Syntax *syntax) {
  if (!syntax->impliedType)
    return (MlirType){NULL};
  dataBegin();
  Datum type = evaluateExpression(syntax->impliedType, NULL, 0, NO_LOCATION);
  dataEnd();
  return type.kind == DatumType ? type.type : (MlirType){NULL};
}

/// Upstream has a parser for each of these classes that takes only what starts like one.
static bool mayStart(const Syntax *syntax, char next) {
  static const char *const samples[][2] = {{"[", "[]"}, {"\"", "\"\""}, {"@", "@a"}};
  if (!syntax->isOfClass ||
      mayHold(syntax->isOfClass, attributeDatum(mlirUnitAttrGet(theContext)), (MlirOperation){0}))
    return true;
  for (size_t i = 0; i < sizeof samples / sizeof *samples; ++i)
    if (mayHold(syntax->isOfClass,
                attributeDatum(mlirAttributeParseGet(theContext, stringRef(samples[i][1]))),
                (MlirOperation){0}))
      return next == samples[i][0][0];
  return true;
}

static MlirParsed parseInstance(MlirAsmParser parser, const Syntax *syntax, Manner manner,
                                MlirAttribute *value) {
  bool isType = syntax->kind == SyntaxType;
  const char *at = mlirAsmParserGetPosition(parser);
  bool hasOwnSyntax = (syntax->stripped.ptr || syntax->kind == SyntaxDenseArray) &&
                      !manner.isQualified && !manner.isOptional;
  MlirParsed parsed = MlirParsedNothing;
  if (hasOwnSyntax && *at != (isType ? '!' : '#')) {
    const KindDefinition *kind = kindNamed(syntax->stripped);
    if (syntax->kind == SyntaxDenseArray)
      *value = mlirAsmParserParseDenseArray(parser, syntax->type);
    else if (kind)
      *value = parseKindBody(parser, kind, impliedTypeOf(syntax), NULL);
    else
      *value = parseForeignBody(parser, mlirIdentifierStr(syntax->stripped));
    parsed = unlessNull(*value);
  } else if (isType) {
    MlirType type;
    parsed = mlirAsmParserParseType(parser, manner.isOptional, &type);
    *value = parsed == MlirParsedWell ? mlirTypeAttrGet(type) : (MlirAttribute){NULL};
  } else if (!manner.isOptional || mayStart(syntax, *at)) {
    parsed = mlirAsmParserParseAttribute(parser, manner.isOptional, impliedTypeOf(syntax), value);
  }
  if (parsed != MlirParsedWell || (isType && manner.isQualified) ||
      mayHold(syntax->isOfClass,
              isType ? typeDatum(mlirTypeAttrGetValue(*value)) : attributeDatum(*value),
              (MlirOperation){0}))
    return parsed;
  return parseError(parser, at, "invalid kind of %s specified",
                    !isType        ? "attribute"
                    : hasOwnSyntax ? "Type"
                                   : "type");
}

static MlirParsed listCases(MlirAsmParser parser, const char *at, const Enum *values,
                            const char *format, MlirStringRef subject) {
  Text cases = {0};
  appendEnumCases(&cases, values);
  parseError(parser, at, format, subject, textRef(&cases));
  free(cases.data);
  return MlirParsedBadly;
}

static bool takeString(MlirAsmParser parser, MlirStringRef *text) {
  MlirAttribute string;
  if (mlirAsmParserParseString(parser, true, &string) != MlirParsedWell)
    return false;
  *text = mlirStringAttrGetValue(string);
  return true;
}

static MlirParsed parseEnumAttribute(MlirAsmParser parser, const Enum *values, Manner manner,
                                     uint64_t *value) {
  const char *at = mlirAsmParserGetPosition(parser);
  FOR_EACH (one, values->cases)
    if (isKeyword(one->text) &&
        mlirAsmParserParseLiteral(parser, true, one->text) == MlirParsedWell) {
      *value = one->value;
      return MlirParsedWell;
    }
  MlirStringRef text;
  if (!takeString(parser, &text))
    return manner.isOptional ? MlirParsedNothing
                             : listCases(parser, at, values,
                                         "expected string or keyword containing one of the "
                                         "following enum values for attribute '%S' [%S]",
                                         manner.name);
  if (text.length == 0)
    return MlirParsedNothing;
  return findEnumValue(values, text, value)
             ? MlirParsedWell
             : parseError(parser, at, "invalid %S attribute specification: \"%S\"", manner.name,
                          text);
}

static MlirParsed parseEnumField(MlirAsmParser parser, const Enum *values, uint64_t *value) {
  const char *at = mlirAsmParserGetPosition(parser);
  MlirStringRef text;
  if (mlirAsmParserParseKeyword(parser, true, &text) != MlirParsedWell &&
      !takeString(parser, &text))
    return parseError(parser, at, "expected keyword for %S", values->summary);
  return findEnumValue(values, text, value)
             ? MlirParsedWell
             : parseError(parser, at, "invalid %S specification: %S", values->summary, text);
}

static MlirParsed parseEnumKeywords(MlirAsmParser parser, const Enum *values, uint64_t *value) {
  const char *at = mlirAsmParserGetPosition(parser);
  MlirStringRef separator = stringRef(stringContains(values->separator, "|") ? "|" : ",");
  do {
    MlirStringRef keyword;
    uint64_t one = 0;
    if (mlirAsmParserParseKeyword(parser, false, &keyword) != MlirParsedWell)
      return MlirParsedBadly;
    if (!findEnumValue(values, keyword, &one))
      return listCases(parser, at, values, "expected %S to be one of: %S", values->cppType);
    *value |= one;
  } while (values->isBits && mlirAsmParserParseLiteral(parser, true, separator) == MlirParsedWell);
  return MlirParsedWell;
}

static MlirParsed parseEnum(MlirAsmParser parser, const Syntax *syntax, Manner manner,
                            MlirAttribute *value) {
  uint64_t bits = 0;
  MlirParsed parsed = MlirParsedBadly;
  if (syntax->kind == SyntaxEnumAttribute)
    parsed = parseEnumAttribute(parser, syntax->values, manner, &bits);
  else if (syntax->kind == SyntaxEnumField)
    parsed = parseEnumField(parser, syntax->values, &bits);
  else
    parsed = parseEnumKeywords(parser, syntax->values, &bits);
  if (parsed == MlirParsedWell)
    *value = mlirScalarAttrGet(syntax->type, bits);
  return parsed;
}

static MlirParsed parseList(MlirAsmParser parser, const Syntax *element, MlirAttribute *value) {
  VECTOR(MlirAttribute) elements = {0};
  MlirParsed parsed = MlirParsedBadly;
  do {
    MlirAttribute one;
    parsed = parseValue(parser, element, (Manner){0}, &one);
    PUSH(elements, one.ptr ? one : absentAttribute());
  } while (parsed != MlirParsedBadly &&
           mlirAsmParserParseLiteral(parser, true, stringRef(",")) == MlirParsedWell);
  if (parsed != MlirParsedBadly)
    *value = mlirArrayAttrGet(theContext, (intptr_t)elements.count, elements.data);
  free(elements.data);
  return unlessNull(*value);
}

MlirParsed parseValue(MlirAsmParser parser, const Syntax *syntax, Manner manner,
                      MlirAttribute *value) {
  *value = (MlirAttribute){NULL};
  switch (syntax->kind) {
  case SyntaxType:
  case SyntaxAttribute:
  case SyntaxDenseArray:
    return parseInstance(parser, syntax, manner, value);
  case SyntaxInteger:
    return mlirAsmParserParseInteger(parser, manner.isOptional, syntax->type, value);
  case SyntaxFloat:
    *value = mlirAsmParserParseFloat(parser);
    if (value->ptr)
      *value = storedAs(syntax, contentOf(*value));
    return unlessNull(*value);
  case SyntaxString:
    return mlirAsmParserParseString(parser, manner.isOptional, value);
  case SyntaxSymbolName:
    return mlirAsmParserParseSymbolName(parser, manner.isOptional, value);
  case SyntaxAffineMap:
    *value = mlirAsmParserParseAffineMap(parser);
    return unlessNull(*value);
  case SyntaxEnumAttribute:
  case SyntaxEnumField:
  case SyntaxEnumKeyword:
    return parseEnum(parser, syntax, manner, value);
  case SyntaxList:
    return parseList(parser, syntax->element, value);
  case SyntaxOptional:
    return parseValue(parser, syntax->element, (Manner){.isOptional = true}, value);
  }
  return MlirParsedBadly;
}
