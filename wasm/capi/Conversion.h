// Dialect conversion: targets, type converters, the driver and its rewriter.

#ifndef MLIR_LAB_CAPI_CONVERSION_H
#define MLIR_LAB_CAPI_CONVERSION_H

#include "mlir-c/IR.h"
#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirTypeConverter {
  void *ptr;
} MlirTypeConverter;

typedef enum MlirMaterializationKind {
  MlirMaterializationSource,
  MlirMaterializationTarget,
  MlirMaterializationArgument,
} MlirMaterializationKind;

/// Asks for a value of `type`, made of `inputs`. A null `before` is the end of `block`.
typedef struct MlirMaterialization {
  MlirMaterializationKind kind;
  MlirType type;
  const MlirValue *inputs;
  size_t numInputs;
  MlirLocation location;
  MlirBlock block;
  MlirOperation before;
} MlirMaterialization;

typedef struct MlirTypeConverterCallbacks {
  /// Returns the `count` types that `type` becomes, which are remembered; or null, which is not.
  const MlirType *(*convert)(MlirType type, size_t *count, void *userData);
  /// Returns null if it cannot.
  MlirValue (*materialize)(const MlirMaterialization *request, void *userData);
  void *userData;
} MlirTypeConverterCallbacks;

MlirTypeConverter mlirTypeConverterCreate(MlirTypeConverterCallbacks callbacks);
void mlirTypeConverterDestroy(MlirTypeConverter converter);

/// Forgets what types have become.
void mlirTypeConverterReset(MlirTypeConverter converter);

/// Returns how many types `type` becomes, or -1. If that is one, it is put in `converted`.
int mlirTypeConverterConvert(MlirTypeConverter converter, MlirType type, MlirType *converted);

typedef struct MlirConversionTarget {
  void *ptr;
} MlirConversionTarget;

typedef enum MlirLegality { MlirLegal, MlirIllegal, MlirLegalityUnknown } MlirLegality;
typedef MlirLegality (*MlirLegalityCallback)(MlirOperation op, void *userData);

/// What a rule is about: the ops of one name, those of a dialect, or all that have no other rule.
typedef enum MlirRuleScope { MlirRuleForOp, MlirRuleForDialect, MlirRuleForRest } MlirRuleScope;

MlirConversionTarget mlirConversionTargetCreate(MlirContext context);
void mlirConversionTargetDestroy(MlirConversionTarget target);

void mlirConversionTargetAddRule(MlirConversionTarget target, MlirRuleScope scope,
                                 MlirStringRef name, bool isLegal);
void mlirConversionTargetAddDynamicRule(MlirConversionTarget target, MlirRuleScope scope,
                                        MlirStringRef name, MlirLegalityCallback callback,
                                        void *userData);

/// Ops of this name must have a rule of their own that can make them legal. `callback` may be null.
void mlirConversionTargetMarkRecursivelyLegal(MlirConversionTarget target, MlirStringRef name,
                                              MlirLegalityCallback callback, void *userData);

/// Makes functions, calls, returns or branches of this name legal once their types are converted.
void mlirConversionTargetAddTypeRule(MlirConversionTarget target, MlirStringRef name,
                                     MlirTypeConverter converter);
void mlirConversionTargetAddSCFTypeRules(MlirConversionTarget target, MlirTypeConverter converter);

MlirLegality mlirConversionTargetGetLegality(MlirConversionTarget target, MlirOperation op,
                                             bool *isRecursive);

bool mlirOperationNameIsFunction(MlirContext context, MlirStringRef name);

/// Returns the type of an op that implements FunctionOpInterface with a builtin one; or null.
MlirType mlirOperationGetFunctionType(MlirOperation op);

/// Returns whether one of the patterns below takes ops like `op`.
bool mlirOperationHasStructuralPattern(MlirOperation op);

/// Adds the patterns that convert the types of functions, calls, returns, branches and scf. They
/// have a debug label, and only a conversion can apply them.
void mlirRewritePatternSetAddStructural(MlirRewritePatternSet set, MlirTypeConverter converter);

typedef enum MlirConversionMode {
  MlirConversionPartial,
  MlirConversionFull,
  MlirConversionAnalysis,
} MlirConversionMode;

/// Returns whether the conversion succeeded.
bool mlirApplyConversion(MlirConversionMode mode, MlirOperation op, MlirConversionTarget target,
                         MlirFrozenRewritePatternSet patterns);

/// The rest takes the rewriter of a running conversion. `converter` may be null.
void mlirConversionRewriterSetTypeConverter(MlirRewriterBase rewriter, MlirTypeConverter converter);

/// Returns what stands for `value` in its converted type, or null.
MlirValue mlirConversionRewriterRemap(MlirRewriterBase rewriter, MlirValue value);

/// Log that an op or a block has come to its place: from the one given, or if that is null, as new.
void mlirConversionRewriterLogOperation(MlirRewriterBase rewriter, MlirOperation op, MlirBlock from,
                                        MlirOperation wasBefore);
void mlirConversionRewriterLogBlock(MlirRewriterBase rewriter, MlirBlock block, MlirRegion from,
                                    MlirBlock wasBefore);

/// Returns false if a type has no conversion.
bool mlirConversionRewriterConvertRegionTypes(MlirRewriterBase rewriter, MlirRegion region,
                                              MlirTypeConverter converter);

/// Each argument takes as many of `types` as `sizes` says, or for -1, the next of `values`. The
/// types that remain are appended. Returns the block that takes the place of `block`.
MlirBlock mlirConversionRewriterConvertSignature(MlirRewriterBase rewriter, MlirBlock block,
                                                 const int32_t *sizes, const MlirType *types,
                                                 size_t numTypes, const MlirValue *values,
                                                 MlirTypeConverter converter);

/// A null `before` is the end of `block`.
void mlirConversionRewriterInlineBlock(MlirRewriterBase rewriter, MlirBlock source, MlirBlock block,
                                       MlirOperation before, const MlirValue *values);

#ifdef __cplusplus
}
#endif

#endif
