// The calls that patches/dialect-conversion.patch adds to upstream's conversion driver, and what it
// lets others ask of the driver's rewriter.

#ifndef MLIR_LAB_LLVM_CONVERSION_HOOKS_H
#define MLIR_LAB_LLVM_CONVERSION_HOOKS_H

#include "mlir-c/IR.h"
#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The driver has weighed the patterns, and kept some that may make ops of this name legal.
void mlirHookConversionKeepsPatternsFor(MlirIdentifier name);

typedef enum MlirLegalization {
  MlirLegalizationGoesOn,
  MlirLegalizationSucceeds,
  MlirLegalizationFails,
} MlirLegalization;

/// Legalizations nest. Only one that goes on is ended.
MlirLegalization mlirHookLegalizationBegins(MlirRewriterBase rewriter, MlirOperation op);
void mlirHookLegalizationEnded(bool succeeded);

/// Each returns whether an attempt on the innermost op may begin. `nativeName` is empty unless the
/// pattern has a debug label. One that `isRepeated` is at work further out, and will be refused.
bool mlirHookConversionFoldBegins(void);
bool mlirHookConversionPatternBegins(const void *pattern, MlirStringRef nativeName,
                                     bool isRepeated);

/// Returns whether the values that a folder gave may replace its op.
bool mlirHookConversionFoldGave(const MlirValue *values, size_t count);

/// The folder or the pattern has made its changes. Returns whether these are to be legalized.
bool mlirHookConversionAttemptApplied(void);

/// Follows each attempt that began, after the changes of a failed one have been rolled back.
void mlirHookConversionAttemptEnded(bool succeeded);
void mlirHookConversionMatchFailed(MlirStringRef reason);

/// The entries of the driver's log, as upstream numbers them.
typedef enum MlirConversionChangeKind {
  MlirConversionCreateBlock,
  MlirConversionEraseBlock,
  MlirConversionInlineBlock,
  MlirConversionMoveBlock,
  MlirConversionConvertBlock,
  MlirConversionReplaceArgument,
  MlirConversionMoveOperation,
  MlirConversionModifyOperation,
  MlirConversionReplaceOperation,
  MlirConversionCreateOperation,
  MlirConversionCreateCast,
} MlirConversionChangeKind;

/// The driver has logged a change to a block or an op; or it undoes the last one.
void mlirHookConversionLogged(MlirConversionChangeKind kind, void *subject);
void mlirHookConversionUndoBegins(void);
void mlirHookConversionUndoEnded(void);

/// A block has left `owner`, or an op has left `block`, which is in `owner`.
void mlirHookConversionVacated(MlirOperation owner, MlirBlock block);

/// Asked before the casts are resolved, and again before the changes are made final.
bool mlirHookConversionMayFinish(bool castsAreResolved);

typedef enum MlirConversionFailure {
  /// The op that was legalized last.
  MlirConversionIllegalOperation,
  /// A result or a block argument that is still used.
  MlirConversionErasedValue,
  MlirConversionRetypedValue,
  /// The result of a cast that nothing materializes: to a converted type, or back.
  MlirConversionTargetCast,
  MlirConversionSourceCast,
} MlirConversionFailure;

/// Returns true if the callee has reported the failure, so that the driver must not.
bool mlirHookConversionFails(MlirConversionFailure failure, MlirValue value);

/// Defined by the patch. An op is ignored if it is replaced, or inside a recursively legal one.
bool mlirConversionRewriterHasReplaced(MlirRewriterBase rewriter, MlirOperation op);
bool mlirConversionRewriterIgnores(MlirRewriterBase rewriter, MlirOperation op);

/// Returns what directly stands in for `value`, or null.
MlirValue mlirConversionRewriterGetStandIn(MlirRewriterBase rewriter, MlirValue value);

/// Logs the state of `op`, which may have been replaced, before it is changed in place.
void mlirConversionRewriterLogModification(MlirRewriterBase rewriter, MlirOperation op);

/// Returns one value, of the type of `result`, that stands for `values`. Its cast goes before the
/// op of `result`, and is materialized only if it is still used in the end.
MlirValue mlirConversionRewriterPack(MlirRewriterBase rewriter, MlirValue result,
                                     const MlirValue *values, size_t count);

#ifdef __cplusplus
}
#endif

#endif
