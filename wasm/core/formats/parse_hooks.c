// Parsers that are written in JavaScript. What they read stays here, and they get a token for it.

#include "core/boundary/exports.h"
#include "core/formats/parsing.h"
#include "core/ir/context.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

typedef struct Token {
  /// An operand has no type.
  MlirParsedArgument argument;
  MlirAttribute attribute;
  MlirBlock block;
  /// Owned until it is given back.
  MlirRegion region;
} Token;

typedef struct HookParsing {
  Parsing *parsing;
  const Element *directive;
  const char *start;
  VECTOR(Token) tokens;
  /// The text has an error, which upstream has been told of.
  bool hasFailed;
} HookParsing;

enum { FAILED = -2, NOTHING = -1 };

static HookParsing *current(void) { return hookCall->detail; }

MlirParsed parseCustom(Parsing *parsing, const Element *directive, bool isOptional) {
  HookParsing own = {parsing, directive, .start = mlirAsmParserGetPosition(parsing->parser)};
  MlirLocation place = mlirAsmParserGetLocation(parsing->parser, own.start);
  HookCall call = {.hook = &directive->parse, .place = place, .detail = &own};
  HostAnswer answer = callHook(&call, NULL, 0);
  releaseHookCall(&call);
  bool isRead = answer != HostFailed && !own.hasFailed;
  FOR_EACH (token, own.tokens) {
    if (!token->region.ptr)
      continue;
    mlirRegionDestroy(token->region);
    isRead = isRead && blameHook(call.hook, place, "parsed a region, and did not return it");
  }
  free(own.tokens.data);
  if (isRead && answer == HostSaidNo && !isOptional)
    isRead = blameHook(call.hook, place, "returned nothing, but must return what it has parsed");
  if (!isRead)
    return MlirParsedBadly;
  return answer == HostSaidYes ? MlirParsedWell : MlirParsedNothing;
}

static MlirParsed unlessNull(Token *token, MlirAttribute attribute) {
  token->attribute = attribute;
  return attribute.ptr ? MlirParsedWell : MlirParsedBadly;
}

static MlirParsed readToken(MlirAsmParser parser, MlirStringRef what, bool isOptional,
                            MlirType type, Token *token) {
  MlirStringRef keyword;
  MlirParsed parsed = MlirParsedBadly;
  if (stringIs(what, "keyword")) {
    parsed = mlirAsmParserParseKeyword(parser, isOptional, &keyword);
    token->attribute = mlirStringAttrGet(theContext, keyword);
  } else if (stringIs(what, "type")) {
    parsed = mlirAsmParserParseType(parser, isOptional, &type);
    token->attribute = type.ptr ? mlirTypeAttrGet(type) : token->attribute;
  } else if (stringIs(what, "attribute")) {
    parsed = mlirAsmParserParseAttribute(parser, isOptional, type, &token->attribute);
  } else if (stringIs(what, "integer")) {
    parsed = mlirAsmParserParseInteger(parser, isOptional, mlirIntegerTypeGet(theContext, 64),
                                       &token->attribute);
  } else if (stringIs(what, "float")) {
    parsed = unlessNull(token, mlirAsmParserParseFloat(parser));
  } else if (stringIs(what, "string")) {
    parsed = mlirAsmParserParseString(parser, isOptional, &token->attribute);
  } else if (stringIs(what, "symbol")) {
    parsed = mlirAsmParserParseSymbolName(parser, isOptional, &token->attribute);
  } else if (stringStartsWith(what, "dimensions")) {
    parsed =
        unlessNull(token, mlirAsmParserParseDimensions(parser, stringIs(what, "dimensions x")));
  } else if (stringStartsWith(what, "dictionary")) {
    parsed = unlessNull(
        token, mlirAsmParserParseOptionalAttrDict(parser, stringIs(what, "dictionary keyword")));
  } else if (stringIs(what, "operand")) {
    parsed = mlirAsmParserParseOperand(parser, isOptional, &token->argument.name);
  } else if (stringIs(what, "argument")) {
    parsed = mlirAsmParserParseArgument(parser, isOptional, true, &token->argument);
    token->attribute =
        parsed == MlirParsedWell ? mlirTypeAttrGet(token->argument.type) : token->attribute;
  } else if (stringIs(what, "successor")) {
    parsed = mlirAsmParserParseSuccessor(parser, isOptional, &token->block);
  } else if (stringIs(what, "function")) {
    parsed = mlirAsmParserParseFunctionOp(parser) ? MlirParsedWell : MlirParsedBadly;
  } else {
    parsed = mlirAsmParserParseLiteral(parser, isOptional,
                                       mlirStringRefCreate(what.data + 1, what.length - 1));
  }
  return parsed;
}

static int32_t keep(HookParsing *own, MlirParsed parsed, Token token) {
  own->hasFailed |= parsed == MlirParsedBadly;
  if (parsed != MlirParsedWell)
    return parsed == MlirParsedBadly ? FAILED : NOTHING;
  PUSH(own->tokens, token);
  return (int32_t)own->tokens.count - 1;
}

int32_t labParserTake(MlirStringRef what, bool isOptional, OptionalType type) {
  HookParsing *own = current();
  HookCall *call = hookCall;
  if (own->hasFailed)
    return FAILED;
  Token token = {0};
  beginOuterWork(call);
  MlirParsed parsed = readToken(own->parsing->parser, what, isOptional, type, &token);
  endOuterWork(call);
  return keep(own, parsed, token);
}

int32_t labParserTakeRegion(bool isOptional, IntList names, TypeList types) {
  HookParsing *own = current();
  HookCall *call = hookCall;
  if (own->hasFailed)
    return FAILED;
  VECTOR(MlirParsedArgument) arguments = {0};
  for (size_t i = 0; i < names.count; ++i) {
    PUSH(arguments, own->tokens.data[names.data[i]].argument);
    arguments.data[i].type = types.data[i];
  }
  MlirRegion region = mlirRegionCreate();
  beginOuterWork(call);
  MlirParsed parsed = mlirAsmParserParseRegion(own->parsing->parser, isOptional, region,
                                               arguments.data, arguments.count);
  if (parsed != MlirParsedWell)
    mlirRegionDestroy(region);
  endOuterWork(call);
  free(arguments.data);
  return keep(own, parsed, (Token){.region = region});
}

MlirAttribute labParserGetAttribute(int32_t token) {
  return current()->tokens.data[token].attribute;
}

void labParserFail(MlirStringRef message) {
  HookParsing *own = current();
  MlirAsmParser parser = own->parsing->parser;
  beginOuterWork(hookCall);
  if (!own->hasFailed)
    mlirAsmParserEmitError(parser, mlirAsmParserGetPosition(parser), message);
  endOuterWork(hookCall);
  own->hasFailed = true;
}

static const Element *argumentAt(int32_t position) {
  const Element *argument = &current()->directive->children.data[position];
  return argument->kind == ElementRef ? argument->children.data : argument;
}

IntList labParserGetBound(int32_t position) {
  HookParsing *own = current();
  const Element *argument = argumentAt(position);
  size_t first = own->tokens.count;
  if (argument->kind == ElementAttribute) {
    MlirAttribute bound =
        parsedAttribute(own->parsing, own->parsing->fields.data[argument->index].name);
    if (bound.ptr)
      PUSH(own->tokens, (Token){.attribute = bound});
  } else if (argument->kind == ElementType) {
    FOR_EACH (type, slotOf(own->parsing, argument->children.data)->types)
      PUSH(own->tokens, (Token){.attribute = mlirTypeAttrGet(*type)});
  } else if (argument->kind == ElementOperand) {
    FOR_EACH (operand, slotOf(own->parsing, argument)->operands)
      PUSH(own->tokens, (Token){.argument.name = *operand});
  }
  resultListBegin();
  for (size_t i = first; i < own->tokens.count; ++i)
    resultListAddNumber((int32_t)i);
  return RESULT_LIST(IntList);
}

void labParserGiveTokens(int32_t position, IntList tokens) {
  HookParsing *own = current();
  const Element *argument = argumentAt(position);
  Slot *slot = slotOf(own->parsing, argument);
  slot->at = own->start;
  slot->hasOperands = true;
  PUSH(slot->sizes, (int32_t)tokens.count);
  FOR_EACH (number, tokens) {
    Token *token = &own->tokens.data[*number];
    if (argument->kind == ElementOperand) {
      PUSH(slot->operands, token->argument.name);
    } else if (argument->kind == ElementSuccessor) {
      PUSH(slot->blocks, token->block);
    } else if (!token->region.ptr) {
      reportError(CODE("still-used"), NO_LOCATION, "it returned one region twice");
    } else {
      if (own->parsing->op->implicitTerminator.ptr && mlirRegionGetFirstBlock(token->region).ptr)
        mlirParsedOpEnsureTerminator(own->parsing->parser, token->region,
                                     mlirIdentifierStr(own->parsing->op->implicitTerminator));
      PUSH(slot->regions, token->region);
      token->region.ptr = NULL;
    }
  }
}

int32_t labParserMakeRegion(bool withBlock) {
  MlirRegion region = mlirRegionCreate();
  if (withBlock)
    mlirRegionAppendOwnedBlock(region, mlirBlockCreate(0, NULL, NULL));
  return keep(current(), MlirParsedWell, (Token){.region = region});
}

void labParserGiveTypes(int32_t position, TypeList types) {
  Slot *slot = slotOf(current()->parsing, argumentAt(position)->children.data);
  slot->hasTypes = true;
  FOR_EACH (type, types)
    PUSH(slot->types, *type);
}

void labParserGiveAttribute(MlirIdentifier name, MlirAttribute attribute) {
  HookParsing *own = current();
  MlirNamedAttribute entry = {name, attribute};
  HookCall *call = hookCall;
  beginOuterWork(call);
  own->hasFailed |=
      !addParsedAttributes(own->parsing, mlirDictionaryAttrGet(theContext, 1, &entry), own->start);
  endOuterWork(call);
}
