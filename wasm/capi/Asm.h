// The parser and the printer that upstream hands to custom syntax.

#ifndef MLIR_LAB_CAPI_ASM_H
#define MLIR_LAB_CAPI_ASM_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirAsmParser {
  void *ptr;
  /// The OperationState that an op's parser fills; null in the body of a type or an attribute.
  void *state;
} MlirAsmParser;

typedef struct MlirAsmPrinter {
  void *ptr;
} MlirAsmPrinter;

typedef enum MlirParsed { MlirParsedNothing, MlirParsedWell, MlirParsedBadly } MlirParsed;

typedef struct MlirUnresolvedOperand {
  const char *at;
  MlirStringRef name;
  unsigned number;
} MlirUnresolvedOperand;

/// An argument of a region's first block.
typedef struct MlirParsedArgument {
  MlirUnresolvedOperand name;
  MlirType type;
  MlirLocation location;
} MlirParsedArgument;

const char *mlirAsmParserGetPosition(MlirAsmParser parser);
const char *mlirAsmParserGetNamePosition(MlirAsmParser parser);
MlirLocation mlirAsmParserGetLocation(MlirAsmParser parser, const char *at);
void mlirAsmParserEmitError(MlirAsmParser parser, const char *at, MlirStringRef message);

/// Each of these reports an error where it gives MlirParsedBadly. Only if `isOptional` can it give
/// MlirParsedNothing. A literal is a keyword, or punctuation that a format may have, or `|`.
MlirParsed mlirAsmParserParseLiteral(MlirAsmParser parser, bool isOptional, MlirStringRef literal);
MlirParsed mlirAsmParserParseKeyword(MlirAsmParser parser, bool isOptional, MlirStringRef *keyword);
MlirParsed mlirAsmParserParseString(MlirAsmParser parser, bool isOptional, MlirAttribute *string);
MlirParsed mlirAsmParserParseSymbolName(MlirAsmParser parser, bool isOptional, MlirAttribute *name);
MlirParsed mlirAsmParserParseType(MlirAsmParser parser, bool isOptional, MlirType *type);
/// `type` may be null.
MlirParsed mlirAsmParserParseAttribute(MlirAsmParser parser, bool isOptional, MlirType type,
                                       MlirAttribute *attribute);
/// Gives an IntegerAttr of `type`, into which the number must fit.
MlirParsed mlirAsmParserParseInteger(MlirAsmParser parser, bool isOptional, MlirType type,
                                     MlirAttribute *integer);

/// These give null after an error.
MlirAttribute mlirAsmParserParseFloat(MlirAsmParser parser);
MlirAttribute mlirAsmParserParseAffineMap(MlirAsmParser parser);
/// Parses `2x?x3x`, or `2x?x3`, to an array of i64.
MlirAttribute mlirAsmParserParseDimensions(MlirAsmParser parser, bool withTrailingX);
/// Parses `[1, 2]`. The element type is one that has a class of dense arrays.
MlirAttribute mlirAsmParserParseDenseArray(MlirAsmParser parser, MlirType elementType);
/// Gives the empty dictionary if there is none.
MlirAttribute mlirAsmParserParseOptionalAttrDict(MlirAsmParser parser, bool withKeyword);

/// Takes the text of `<...>`, or of `[...]`, or else of one token.
bool mlirAsmParserTakeBody(MlirAsmParser parser, MlirStringRef *body);

/// Only the parser of an op has these.
MlirParsed mlirAsmParserParseOperand(MlirAsmParser parser, bool isOptional,
                                     MlirUnresolvedOperand *operand);
MlirParsed mlirAsmParserParseArgument(MlirAsmParser parser, bool isOptional, bool withType,
                                      MlirParsedArgument *argument);
MlirParsed mlirAsmParserParseSuccessor(MlirAsmParser parser, bool isOptional, MlirBlock *block);
MlirParsed mlirAsmParserParseRegion(MlirAsmParser parser, bool isOptional, MlirRegion region,
                                    const MlirParsedArgument *arguments, size_t numArguments);
/// Parses all that follows the name of an op like `func.func`, and adds it to the op.
bool mlirAsmParserParseFunctionOp(MlirAsmParser parser);

/// These add to the op that is being parsed. It takes the region over.
bool mlirParsedOpAddOperand(MlirAsmParser parser, MlirUnresolvedOperand operand, MlirType type);
void mlirParsedOpAddResult(MlirAsmParser parser, MlirType type);
void mlirParsedOpAddAttribute(MlirAsmParser parser, MlirIdentifier name, MlirAttribute attribute);
void mlirParsedOpAddRegion(MlirAsmParser parser, MlirRegion region);
void mlirParsedOpAddSuccessor(MlirAsmParser parser, MlirBlock block);
/// Adds the results that the op's InferTypeOpInterface gives.
bool mlirParsedOpInferResults(MlirAsmParser parser);
/// Gives the region a block, and ends that with an op called `terminator`, unless it has one.
void mlirParsedOpEnsureTerminator(MlirAsmParser parser, MlirRegion region,
                                  MlirStringRef terminator);

void mlirAsmPrinterPrintText(MlirAsmPrinter printer, MlirStringRef text);
void mlirAsmPrinterPrintString(MlirAsmPrinter printer, MlirStringRef string);
void mlirAsmPrinterPrintSymbolName(MlirAsmPrinter printer, MlirStringRef name);
void mlirAsmPrinterPrintType(MlirAsmPrinter printer, MlirType type);
void mlirAsmPrinterPrintAttribute(MlirAsmPrinter printer, MlirAttribute attribute, bool withType);
/// Prints a dense array or an affine map without its keyword.
void mlirAsmPrinterPrintBare(MlirAsmPrinter printer, MlirAttribute attribute);
/// Prints the alias of the attribute, or of the type in it, and returns whether it has one.
bool mlirAsmPrinterPrintAlias(MlirAsmPrinter printer, MlirAttribute attribute);
/// The number of bytes printed so far.
size_t mlirAsmPrinterTell(MlirAsmPrinter printer);

/// Only the printer of an op has these.
void mlirAsmPrinterPrintOpName(MlirAsmPrinter printer, MlirOperation op,
                               MlirStringRef defaultDialect);
void mlirAsmPrinterPrintGenericOp(MlirAsmPrinter printer, MlirOperation op);
/// Prints what follows the name of an op that implements FunctionOpInterface.
void mlirAsmPrinterPrintFunctionOp(MlirAsmPrinter printer, MlirOperation op);
void mlirAsmPrinterPrintNewline(MlirAsmPrinter printer);
void mlirAsmPrinterPrintOperand(MlirAsmPrinter printer, MlirValue value);
void mlirAsmPrinterPrintArgument(MlirAsmPrinter printer, MlirValue argument);
void mlirAsmPrinterPrintSuccessor(MlirAsmPrinter printer, MlirBlock block);
void mlirAsmPrinterPrintRegion(MlirAsmPrinter printer, MlirRegion region, bool withArguments,
                               bool withTerminators);
void mlirAsmPrinterPrintAttrDict(MlirAsmPrinter printer, const MlirNamedAttribute *entries,
                                 size_t count, bool withKeyword);

#ifdef __cplusplus
}
#endif

#endif
