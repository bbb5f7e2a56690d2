// Dialects that ODS defines, and the hooks of any dialect of the user's.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_DEFINITIONS_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_DEFINITIONS_H

#include "core/boundary/types.h"

typedef struct Expression Expression;

/// The one thing that an instance of its own is asked, since TableGen may end it.
Json labTableGenRead(MlirStringRef source, MlirStringRef sourceName);

/// `name` is that of a form, or of a word. Returns 0 if there is none for so many children.
Expression *labExpressionCreate(MlirStringRef name, MlirIdentifier text, IntList children);
void labExpressionBindHook(Expression *call, CallbackId callback);

/// Answers the running callback with the value of `expression` for its arguments. Returns whether
/// that is true, or a result of the kind that is awaited.
bool labCallbackEvaluate(Expression *expression);

/// Each of these takes a description; see dialects/descriptions.h.
void labDefineDialect(MlirStringRef name, MlirStringRef text);
void labDefineKind(MlirIdentifier name, MlirStringRef text);
void labDefineOp(MlirStringRef text);

void labDialectCheckIsNew(MlirStringRef name, MlirStringRef file, int32_t line, int32_t column);
void labDialectAttachModels(MlirStringRef name);
bool labTraitIsKnown(MlirStringRef name);

/// Stands for an optional parameter that is not there.
MlirAttribute labAbsentAttribute(void);

/// Only for a running hook.
void labHookReturnAttribute(MlirAttribute attribute);
void labHookReturnType(MlirType type);
void labHookReturnValue(MlirValue value);
void labHookReturnNumber(double number);
void labHookReturnList(void);
void labHookReturnReason(MlirStringRef reason);

/// Only for a running parse hook. These return a token; -1 for nothing, and -2 after an error in
/// the text. `what` names a kind of thing, or is a literal after a backtick.
int32_t labParserTake(MlirStringRef what, bool isOptional, OptionalType type);
int32_t labParserTakeRegion(bool isOptional, IntList names, TypeList types);
int32_t labParserMakeRegion(bool withBlock);
MlirAttribute labParserGetAttribute(int32_t token);
void labParserFail(MlirStringRef message);

/// `position` is that of an argument of the directive.
IntList labParserGetBound(int32_t position);
void labParserGiveTokens(int32_t position, IntList tokens);
void labParserGiveTypes(int32_t position, TypeList types);
void labParserGiveAttribute(MlirIdentifier name, MlirAttribute attribute);

/// Only for a running print hook; from the newline on, only for that of an op.
void labPrinterText(MlirStringRef text);
void labPrinterString(MlirStringRef text);
void labPrinterSymbolName(MlirStringRef name);
void labPrinterType(MlirType type);
void labPrinterAttribute(MlirAttribute attribute, bool withType);
void labPrinterNewline(void);
void labPrinterValue(MlirValue value, bool asArgument);
void labPrinterSuccessor(MlirBlock block);
void labPrinterRegion(MlirRegion region, bool withArguments, bool withTerminators);
void labPrinterAttrDict(IdentifierList elided, bool withKeyword);
void labPrinterFunctionOp(void);

#endif
