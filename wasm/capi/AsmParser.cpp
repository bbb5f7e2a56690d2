#include "Asm.h"

#include "AsmParser/AsmParserImpl.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Interfaces/FunctionImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace mlir;

static AsmParser &parserOf(MlirAsmParser parser) { return *static_cast<AsmParser *>(parser.ptr); }

static OpAsmParser &opParserOf(MlirAsmParser parser) {
  return static_cast<OpAsmParser &>(parserOf(parser));
}

static OperationState &stateOf(MlirAsmParser parser) {
  return *static_cast<OperationState *>(parser.state);
}

static MlirParsed outcome(OptionalParseResult result) {
  if (!result.has_value())
    return MlirParsedNothing;
  return succeeded(*result) ? MlirParsedWell : MlirParsedBadly;
}

/// For upstream's functions that fail without an error where the token is another.
static MlirParsed outcome(ParseResult result, bool isOptional) {
  return isOptional && failed(result) ? MlirParsedNothing : outcome(result);
}

const char *mlirAsmParserGetPosition(MlirAsmParser parser) {
  return parserOf(parser).getCurrentLocation().getPointer();
}

const char *mlirAsmParserGetNamePosition(MlirAsmParser parser) {
  return parserOf(parser).getNameLoc().getPointer();
}

MlirLocation mlirAsmParserGetLocation(MlirAsmParser parser, const char *at) {
  return wrap(parserOf(parser).getEncodedSourceLoc(SMLoc::getFromPointer(at)));
}

void mlirAsmParserEmitError(MlirAsmParser parser, const char *at, MlirStringRef message) {
  parserOf(parser).emitError(SMLoc::getFromPointer(at), unwrap(message));
}

MlirParsed mlirAsmParserParseLiteral(MlirAsmParser cParser, bool isOptional,
                                     MlirStringRef literal) {
  using Parse = ParseResult (AsmParser::*)();
#define PUNCTUATION(text, Name) \
  { \
    text, &AsmParser::parse##Name, &AsmParser::parseOptional##Name \
  }
  static constexpr struct {
    StringLiteral text;
    Parse required;
    Parse optional;
  } table[] = {
      PUNCTUATION("->", Arrow),     PUNCTUATION(":", Colon),      PUNCTUATION(",", Comma),
      PUNCTUATION("=", Equal),      PUNCTUATION("<", Less),       PUNCTUATION(">", Greater),
      PUNCTUATION("{", LBrace),     PUNCTUATION("}", RBrace),     PUNCTUATION("(", LParen),
      PUNCTUATION(")", RParen),     PUNCTUATION("[", LSquare),    PUNCTUATION("]", RSquare),
      PUNCTUATION("?", Question),   PUNCTUATION("+", Plus),       PUNCTUATION("*", Star),
      PUNCTUATION("...", Ellipsis), PUNCTUATION("|", VerticalBar)};
#undef PUNCTUATION
  AsmParser &parser = parserOf(cParser);
  const StringRef text = unwrap(literal);
  for (const auto &entry : table)
    if (entry.text == text)
      return outcome((parser.*(isOptional ? entry.optional : entry.required))(), isOptional);
  return outcome(isOptional ? parser.parseOptionalKeyword(text) : parser.parseKeyword(text),
                 isOptional);
}

MlirParsed mlirAsmParserParseKeyword(MlirAsmParser cParser, bool isOptional,
                                     MlirStringRef *keyword) {
  AsmParser &parser = parserOf(cParser);
  StringRef word;
  const ParseResult result =
      isOptional ? parser.parseOptionalKeyword(&word) : parser.parseKeyword(&word);
  *keyword = wrap(word);
  return outcome(result, isOptional);
}

MlirParsed mlirAsmParserParseString(MlirAsmParser cParser, bool isOptional, MlirAttribute *string) {
  AsmParser &parser = parserOf(cParser);
  std::string text;
  const ParseResult result =
      isOptional ? parser.parseOptionalString(&text) : parser.parseString(&text);
  *string = wrap(succeeded(result) ? parser.getBuilder().getStringAttr(text) : Attribute());
  return outcome(result, isOptional);
}

MlirParsed mlirAsmParserParseSymbolName(MlirAsmParser cParser, bool isOptional,
                                        MlirAttribute *name) {
  AsmParser &parser = parserOf(cParser);
  StringAttr parsed;
  const ParseResult result =
      isOptional ? parser.parseOptionalSymbolName(parsed) : parser.parseSymbolName(parsed);
  *name = wrap(Attribute(parsed));
  return outcome(result, isOptional);
}

MlirParsed mlirAsmParserParseType(MlirAsmParser cParser, bool isOptional, MlirType *type) {
  AsmParser &parser = parserOf(cParser);
  Type parsed;
  const MlirParsed result =
      outcome(isOptional ? parser.parseOptionalType(parsed) : parser.parseType(parsed));
  *type = wrap(parsed);
  return result;
}

MlirParsed mlirAsmParserParseAttribute(MlirAsmParser cParser, bool isOptional, MlirType type,
                                       MlirAttribute *attribute) {
  AsmParser &parser = parserOf(cParser);
  Attribute parsed;
  const MlirParsed result = outcome(isOptional ? parser.parseOptionalAttribute(parsed, unwrap(type))
                                               : parser.parseAttribute(parsed, unwrap(type)));
  *attribute = wrap(parsed);
  return result;
}

template <typename Integer>
static MlirParsed parseIntegerAs(AsmParser &parser, bool isOptional, Type type,
                                 MlirAttribute *integer) {
  Integer value{};
  const MlirParsed result =
      outcome(isOptional ? parser.parseOptionalInteger(value) : parser.parseInteger(value));
  const APInt bits = APInt(64, value, std::is_signed_v<Integer>);
  *integer = wrap(result == MlirParsedWell
                      ? IntegerAttr::get(type, bits.trunc(type.getIntOrFloatBitWidth()))
                      : Attribute());
  return result;
}

MlirParsed mlirAsmParserParseInteger(MlirAsmParser cParser, bool isOptional, MlirType cType,
                                     MlirAttribute *integer) {
  const Type type = unwrap(cType);
  const bool isUnsigned = type.isUnsignedInteger();
  auto *parse = isUnsigned ? parseIntegerAs<uint64_t> : parseIntegerAs<int64_t>;
  if (type.isInteger(1))
    parse = parseIntegerAs<bool>;
  else if (type.isInteger(8))
    parse = isUnsigned ? parseIntegerAs<uint8_t> : parseIntegerAs<int8_t>;
  else if (type.isInteger(16))
    parse = isUnsigned ? parseIntegerAs<uint16_t> : parseIntegerAs<int16_t>;
  else if (type.isInteger(32))
    parse = isUnsigned ? parseIntegerAs<uint32_t> : parseIntegerAs<int32_t>;
  return parse(parserOf(cParser), isOptional, type, integer);
}

MlirAttribute mlirAsmParserParseFloat(MlirAsmParser cParser) {
  AsmParser &parser = parserOf(cParser);
  double value = 0;
  return wrap(parser.parseFloat(value) ? Attribute() : parser.getBuilder().getF64FloatAttr(value));
}

MlirAttribute mlirAsmParserParseAffineMap(MlirAsmParser parser) {
  AffineMap map;
  return wrap(parserOf(parser).parseAffineMap(map) ? Attribute() : AffineMapAttr::get(map));
}

MlirAttribute mlirAsmParserParseDimensions(MlirAsmParser cParser, bool withTrailingX) {
  AsmParser &parser = parserOf(cParser);
  SmallVector<int64_t> sizes;
  if (parser.parseDimensionList(sizes, true, withTrailingX))
    return {nullptr};
  return wrap(Attribute(parser.getBuilder().getDenseI64ArrayAttr(sizes)));
}

MlirAttribute mlirAsmParserParseDenseArray(MlirAsmParser parser, MlirType elementType) {
  const Type type = unwrap(elementType);
  auto *parse = DenseI64ArrayAttr::parse;
  if (isa<FloatType>(type))
    parse = type.isF32() ? DenseF32ArrayAttr::parse : DenseF64ArrayAttr::parse;
  else if (type.getIntOrFloatBitWidth() <= 8)
    parse = type.isInteger(1) ? DenseBoolArrayAttr::parse : DenseI8ArrayAttr::parse;
  else if (type.getIntOrFloatBitWidth() <= 32)
    parse = type.isInteger(16) ? DenseI16ArrayAttr::parse : DenseI32ArrayAttr::parse;
  return wrap(parse(parserOf(parser), Type()));
}

MlirAttribute mlirAsmParserParseOptionalAttrDict(MlirAsmParser cParser, bool withKeyword) {
  AsmParser &parser = parserOf(cParser);
  NamedAttrList entries;
  if (withKeyword ? parser.parseOptionalAttrDictWithKeyword(entries)
                  : parser.parseOptionalAttrDict(entries))
    return {nullptr};
  return wrap(Attribute(entries.getDictionary(parser.getContext())));
}

namespace {
/// Upstream has no public way to pass over tokens.
template <typename Base> struct OpenParser : detail::AsmParserImpl<Base> {
  static detail::Parser &of(AsmParser &parser) { return static_cast<OpenParser &>(parser).parser; }
};
} // namespace

bool mlirAsmParserTakeBody(MlirAsmParser cParser, MlirStringRef *body) {
  detail::Parser &parser = cParser.state ? OpenParser<OpAsmParser>::of(parserOf(cParser))
                                         : OpenParser<DialectAsmParser>::of(parserOf(cParser));
  const char *start = parser.getTokenSpelling().data();
  if (parser.getToken().is(Token::less)) {
    StringRef text(start, 0);
    const bool isBalanced = succeeded(parser.parseDialectSymbolBody(text));
    *body = wrap(text);
    return isBalanced;
  }
  int depth = 0;
  do {
    if (parser.getToken().isAny(Token::eof, Token::error))
      return succeeded(parser.emitWrongTokenError("expected the body of a type or an attribute"));
    depth += parser.getToken().is(Token::l_square) - parser.getToken().is(Token::r_square);
    *body = wrap(StringRef(start, parser.getTokenSpelling().end() - start));
    parser.consumeToken();
  } while (depth > 0);
  return true;
}

static MlirUnresolvedOperand wrapOperand(const OpAsmParser::UnresolvedOperand &operand) {
  return {operand.location.getPointer(), wrap(operand.name), operand.number};
}

static OpAsmParser::UnresolvedOperand unwrapOperand(MlirUnresolvedOperand operand) {
  return {SMLoc::getFromPointer(operand.at), unwrap(operand.name), operand.number};
}

MlirParsed mlirAsmParserParseOperand(MlirAsmParser cParser, bool isOptional,
                                     MlirUnresolvedOperand *operand) {
  OpAsmParser &parser = opParserOf(cParser);
  OpAsmParser::UnresolvedOperand parsed{};
  const MlirParsed result =
      outcome(isOptional ? parser.parseOptionalOperand(parsed) : parser.parseOperand(parsed));
  *operand = wrapOperand(parsed);
  return result;
}

MlirParsed mlirAsmParserParseArgument(MlirAsmParser cParser, bool isOptional, bool withType,
                                      MlirParsedArgument *argument) {
  OpAsmParser &parser = opParserOf(cParser);
  OpAsmParser::Argument parsed{};
  const MlirParsed result = outcome(isOptional ? parser.parseOptionalArgument(parsed, withType)
                                               : parser.parseArgument(parsed, withType));
  *argument = {wrapOperand(parsed.ssaName), wrap(parsed.type),
               parsed.sourceLoc ? wrap(*parsed.sourceLoc) : MlirLocation{nullptr}};
  return result;
}

MlirParsed mlirAsmParserParseSuccessor(MlirAsmParser cParser, bool isOptional, MlirBlock *block) {
  OpAsmParser &parser = opParserOf(cParser);
  Block *parsed = nullptr;
  const MlirParsed result =
      outcome(isOptional ? parser.parseOptionalSuccessor(parsed) : parser.parseSuccessor(parsed));
  *block = wrap(parsed);
  return result;
}

MlirParsed mlirAsmParserParseRegion(MlirAsmParser cParser, bool isOptional, MlirRegion region,
                                    const MlirParsedArgument *cArguments, size_t numArguments) {
  OpAsmParser &parser = opParserOf(cParser);
  SmallVector<OpAsmParser::Argument> arguments;
  for (const MlirParsedArgument &given : ArrayRef(cArguments, numArguments)) {
    OpAsmParser::Argument &argument = arguments.emplace_back();
    argument.ssaName = unwrapOperand(given.name);
    argument.type = unwrap(given.type);
    if (given.location.ptr)
      argument.sourceLoc = unwrap(given.location);
  }
  return outcome(isOptional ? parser.parseOptionalRegion(*unwrap(region), arguments)
                            : parser.parseRegion(*unwrap(region), arguments));
}

bool mlirAsmParserParseFunctionOp(MlirAsmParser parser) {
  Builder &names = parserOf(parser).getBuilder();
  const auto makeType = [](Builder &builder, ArrayRef<Type> inputs, ArrayRef<Type> results,
                           function_interface_impl::VariadicFlag,
                           std::string &) { return builder.getFunctionType(inputs, results); };
  return succeeded(function_interface_impl::parseFunctionOp(
      opParserOf(parser), stateOf(parser), false, names.getStringAttr("function_type"), makeType,
      names.getStringAttr("arg_attrs"), names.getStringAttr("res_attrs")));
}

bool mlirParsedOpAddOperand(MlirAsmParser parser, MlirUnresolvedOperand operand, MlirType type) {
  return succeeded(opParserOf(parser).resolveOperand(unwrapOperand(operand), unwrap(type),
                                                     stateOf(parser).operands));
}

void mlirParsedOpAddResult(MlirAsmParser parser, MlirType type) {
  stateOf(parser).addTypes(unwrap(type));
}

void mlirParsedOpAddAttribute(MlirAsmParser parser, MlirIdentifier name, MlirAttribute attribute) {
  stateOf(parser).attributes.set(unwrap(name), unwrap(attribute));
}

void mlirParsedOpAddRegion(MlirAsmParser parser, MlirRegion region) {
  stateOf(parser).addRegion(std::unique_ptr<Region>(unwrap(region)));
}

void mlirParsedOpAddSuccessor(MlirAsmParser parser, MlirBlock block) {
  stateOf(parser).addSuccessors(unwrap(block));
}

bool mlirParsedOpInferResults(MlirAsmParser parser) {
  OperationState &state = stateOf(parser);
  MLIRContext *context = state.getContext();
  return succeeded(state.name.getInterface<InferTypeOpInterface>()->inferReturnTypes(
      context, state.location, state.operands, state.attributes.getDictionary(context), nullptr,
      state.regions, state.types));
}

void mlirParsedOpEnsureTerminator(MlirAsmParser parser, MlirRegion region,
                                  MlirStringRef terminator) {
  impl::ensureRegionTerminator(*unwrap(region), parserOf(parser).getBuilder(),
                               stateOf(parser).location, [&](OpBuilder &, Location location) {
                                 return Operation::create(
                                     OperationState(location, unwrap(terminator)));
                               });
}
