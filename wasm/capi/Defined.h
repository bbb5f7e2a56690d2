// Dialects, ops, types and attributes that are defined at run time, with what upstream's dynamic
// ones lack: traits, properties, interfaces and constants.

#ifndef MLIR_LAB_CAPI_DEFINED_H
#define MLIR_LAB_CAPI_DEFINED_H

#include "Asm.h"
#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One of the two is set.
typedef struct MlirFoldResult {
  MlirAttribute constant;
  MlirValue value;
} MlirFoldResult;

/// Where an op's operands for a call or a successor lie. `group` counts among its segments.
typedef struct MlirOperandSpan {
  int start;
  int size;
  int group;
} MlirOperandSpan;

typedef enum MlirOpQuestion {
  MlirAreCastCompatible,
  MlirVerifySymbolUses,
  MlirIsDeclaration,
  MlirIsOptionalSymbol,
} MlirOpQuestion;

typedef void (*MlirValueNameCallback)(MlirValue value, MlirStringRef name, void *userData);

/// `op` as a first parameter is what was given to mlirDefinedOpSetData. An IRDL op has none at
/// first, and none of those callbacks is called for it until it has.
typedef struct MlirDefinedCallbacks {
  bool (*verify)(void *definition, MlirOperation op);
  bool (*verifyRegions)(void *definition, MlirOperation op);
  /// MlirParsedNothing means that the op has no custom syntax.
  MlirParsed (*parse)(void *definition, MlirAsmParser parser);
  void (*print)(void *definition, MlirOperation op, MlirAsmPrinter printer,
                MlirStringRef defaultDialect);
  /// Returns whether it has filled `results`, with one for each of the op's.
  bool (*fold)(void *definition, MlirOperation op, const MlirAttribute *constants,
               MlirFoldResult *results);
  /// Whether a property can hold `attribute`; and whether that meets its constraint, or why not.
  bool (*canHold)(void *definition, size_t property, MlirAttribute attribute);
  MlirStringRef (*objectTo)(void *definition, size_t property, MlirAttribute attribute);
  /// Calls `add` with each attribute that an op has unless it is given.
  void (*addDefaults)(void *definition, void (*add)(MlirNamedAttribute, void *), void *userData);

  bool (*answer)(void *definition, MlirOpQuestion question, MlirOperation op);
  /// Successor -1 stands for the arguments of a call.
  MlirOperandSpan (*findOperands)(void *definition, MlirOperation op, int successor);
  /// Returns null if it cannot tell.
  MlirBlock (*chooseSuccessor)(void *definition, MlirOperation op, const MlirAttribute *constants);
  /// A null `region` stands for the results.
  void (*nameValues)(void *definition, MlirOperation op, MlirRegion region,
                     MlirValueNameCallback setName, void *userData);
  bool (*isLoopRegion)(void *definition, size_t region);

  /// Whether the op reads the buffer of an operand, or else whether it writes it.
  bool (*accessesBuffer)(void *definition, MlirOperation op, int operand, bool isWrite);
  /// Sets `aliases[i]` where result i shares the buffer of `operand`.
  void (*findAliases)(void *definition, MlirOperation op, int operand, bool *aliases);
  /// Puts ops before `op` that do its work on `buffers`, tells `rewriter`, and fills `results`.
  bool (*bufferize)(void *definition, MlirOperation op, const MlirValue *buffers,
                    MlirValue *results, MlirRewriterBase rewriter);

  /// Types come and go as TypeAttrs. MlirParsedNothing and false leave the work to IRDL's syntax.
  MlirParsed (*parseKind)(MlirStringRef dialect, bool isType, MlirStringRef mnemonic,
                          MlirStringRef body, MlirAsmParser parser, MlirType type,
                          MlirAttribute *parsed);
  bool (*printKind)(MlirAttribute instance, MlirAsmPrinter printer);
  bool (*verifyKind)(MlirAttribute instance, MlirLocation location);

  /// These two return an op that is in no block, or null. `input` may be null.
  MlirOperation (*materializeConstant)(MlirStringRef dialect, MlirAttribute value, MlirType type,
                                       MlirLocation location);
  MlirOperation (*materializeConversion)(MlirStringRef dialect, MlirValue input, MlirType type,
                                         MlirLocation location);
  /// `callee` is null where `op` is in the body that is inlined, and not the call.
  bool (*mayInline)(MlirStringRef dialect, MlirOperation op, MlirOperation callee);
  bool (*mayInlineInto)(MlirStringRef dialect, MlirOperation owner);
  void (*addCanonicalizations)(MlirStringRef dialect, MlirRewritePatternSet patterns);
  bool (*verifyDialectAttribute)(MlirStringRef dialect, MlirOperation op, MlirNamedAttribute named);
} MlirDefinedCallbacks;

/// Comes before anything is defined, IRDL too. `callbacks` is not copied.
void mlirSetDefinedCallbacks(const MlirDefinedCallbacks *callbacks);

/// The name must be new, or that of a dialect that was defined so before.
void mlirContextDefineDialect(MlirContext context, MlirStringRef name);

/// Makes the dialect keep types that it does not know as opaque ones.
void mlirDefinedDialectAllowUnknownTypes(MlirContext context, MlirStringRef name);

typedef struct MlirDefinedOp {
  void *ptr;
} MlirDefinedOp;

enum { MlirMaxProperties = 255 };

typedef struct MlirProperty {
  MlirIdentifier name;
  bool isRequired;
  /// For `operandSegmentSizes` and `resultSegmentSizes`; otherwise 0.
  int numSegments;
} MlirProperty;

/// The op's dialect must be defined. The properties are copied; bytecode has them in their order.
MlirDefinedOp mlirContextDefineOp(MlirContext context, MlirStringRef name,
                                  const MlirProperty *properties, size_t numProperties);

/// Returns null unless the op was defined so, or by IRDL.
MlirDefinedOp mlirContextGetDefinedOp(MlirContext context, MlirStringRef name);
void mlirDefinedOpSetData(MlirDefinedOp op, void *definition);

/// One of upstream's traits or interfaces.
typedef struct MlirTrait {
  const void *ptr;
} MlirTrait;

/// `name` is that of its C++ class. Returns null for one that a defined op cannot have.
MlirTrait mlirTraitLookUp(MlirStringRef name);
void mlirDefinedOpAddTrait(MlirDefinedOp op, MlirTrait trait);
bool mlirTraitVerify(MlirTrait trait, MlirOperation op, bool afterRegions);

/// Bit i of `graphRegions` is for region i, and bit 3 for all later ones too.
void mlirDefinedOpSetRegionKinds(MlirDefinedOp op, unsigned graphRegions);

/// Gives the op OpAsmOpInterface. Returns false if too many dialects are the default of some op.
bool mlirDefinedOpSetDefaultDialect(MlirDefinedOp op, MlirIdentifier dialect);

typedef enum MlirOpPart {
  MlirOpRegions,
  MlirOpResults,
  MlirOpSuccessors,
  MlirOpOperands,
} MlirOpPart;

/// These verify as upstream's traits do, with their messages.
bool mlirOperationVerifyCount(MlirOperation op, MlirOpPart part, unsigned count, bool mayHaveMore);
bool mlirOperationVerifySizes(MlirOperation op, MlirStringRef attribute, MlirStringRef group,
                              size_t total);
void mlirOperationEmitOpError(MlirOperation op, MlirStringRef message, MlirStringRef note);

bool mlirOperationIsAFunction(MlirOperation op);

/// A type or an attribute of a defined dialect; IRDL's too.
typedef struct MlirDefinedKind {
  void *ptr;
  bool isType;
} MlirDefinedKind;

/// Returns the kind, which it defines unless it is there.
MlirDefinedKind mlirContextDefineKind(MlirContext context, MlirStringRef name, bool isType);

/// Returns null, after an error at `location`, if IRDL's constraints refuse the parameters.
MlirAttribute mlirDefinedKindGet(MlirDefinedKind kind, const MlirAttribute *parameters,
                                 size_t count, MlirLocation location);

/// Makes the attribute a TypedAttr, whose type is in the TypeAttr that is its `parameter`.
void mlirDefinedKindSetTypeParameter(MlirDefinedKind kind, size_t parameter);
void mlirDefinedKindAllowInMemRefs(MlirDefinedKind kind);

/// Adds a pattern for ops named `rootName`, or for any op if that is empty.
void mlirRewritePatternSetAddRewriting(MlirRewritePatternSet set, MlirStringRef rootName,
                                       unsigned benefit,
                                       bool (*rewrite)(MlirOperation, MlirRewriterBase, void *),
                                       void *userData);

#ifdef __cplusplus
}
#endif

#endif
