// Dialect conversion. A type converter is a callback: see core/conversion/converters.h.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_CONVERSION_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_CONVERSION_H

#include "core/boundary/exports/rewriting.h"

typedef struct Target Target;

/// Marks the patterns of the last `labPatternSetAddCallback` or `labPatternSetAddPDL`.
void labPatternSetMarkForConversion(PatternSet *set, CallbackId typeConverter, bool mayRecurse);
void labPatternSetAddStructural(PatternSet *set, CallbackId typeConverter);

/// These two need the full engine. `options` are the fields of MlirLowerToLLVMOptions. Patterns
/// that do not go to llvm have no options, and the type converter 0.
void labPatternSetPopulate(PatternSet *set, MlirIdentifier name, CallbackId typeConverter,
                           IntList options);
TypeList labLLVMConvertType(MlirType type, CallbackId typeConverter, IntList options);

/// `scope` is a MlirRuleScope, and `action` a RuleAction. A target serves one conversion.
Target *labTargetCreate(void);
void labTargetAddRule(Target *target, int32_t scope, MlirIdentifier name, int32_t action,
                      CallbackId callback);
void labTargetAddStructural(Target *target, CallbackId typeConverter);
void labTargetFinish(Target *target);
void labTargetDestroy(Target *target);

/// Lists `root` and the ops inside it, each with its legality.
Json labTargetJudge(Target *target, MlirOperation root);

/// Returns the ops that a partial conversion leaves, or that an analysis can legalize.
OperationList labConvert(MlirOperation root, Target *target, PatternSet *patterns, int32_t mode,
                         bool reportsAll, int32_t maxRewrites);

/// The tree and the casts of the last conversion, also if it failed; null if it never began.
Json labConversionTakeReport(void);

/// The report of the last conversion that has failed in one of upstream's passes, or null.
Json labPipelineTakeFailedConversion(void);

/// Only for a running callback.
void labLegalityAbstain(void);
void labConversionNoteUnconvertible(MlirType type);
MlirBlock labMaterializationGetBlock(void);
OptionalOperation labMaterializationGetNextOperation(void);
MlirLocation labMaterializationGetLocation(void);
int32_t labMaterializationGetKind(void);

/// What the rewriter of a conversion pattern adds. While it is `inUse`, changes are its own.
void labConversionSetRewriterInUse(bool inUse);
void labConversionBeginModification(MlirOperation op);

/// Returns nothing if a type has no conversion.
ValueList labConversionRemap(ValueList values);

/// Returns the values that `value` has become, if they are not one; otherwise `value`.
ValueList labConversionUnpack(MlirValue value);

/// Each result takes as many of `values` as `sizes` says.
void labConversionReplaceWithMultiple(MlirOperation op, IntList sizes, ValueList values);
bool labConversionConvertRegionTypes(MlirRegion region, CallbackId typeConverter);

/// As mlirConversionRewriterConvertSignature.
MlirBlock labConversionConvertSignature(MlirBlock block, IntList sizes, TypeList types,
                                        ValueList values, CallbackId typeConverter);

#endif
