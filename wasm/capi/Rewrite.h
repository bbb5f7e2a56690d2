// Pattern sets, native PDL functions and drivers, which mlir-c/Rewrite.h lacks.

#ifndef MLIR_LAB_CAPI_REWRITE_H
#define MLIR_LAB_CAPI_REWRITE_H

#include "mlir-c/IR.h"
#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum MlirPDLValueKind {
  MlirPDLValueAttribute,
  MlirPDLValueOperation,
  MlirPDLValueType,
  MlirPDLValueTypeRange,
  MlirPDLValueValue,
  MlirPDLValueValueRange,
} MlirPDLValueKind;

/// What a PDL handle stands for. `ptr` is null if it stands for nothing; an empty range is not
/// null.
// NOLINTNEXTLINE(bugprone-tagged-union-member-count): `ptr` is any of the others
typedef struct MlirPDLValue {
  MlirPDLValueKind kind;
  size_t count;
  union {
    const void *ptr;
    MlirAttribute attribute;
    MlirOperation op;
    MlirType type;
    const MlirType *types;
    MlirValue value;
    const MlirValue *values;
  };
} MlirPDLValue;

/// A native constraint or rewrite. On success it has set all its `results`, which are copied.
typedef bool (*MlirPDLFunction)(const MlirPDLValue *arguments, size_t numArguments,
                                MlirPDLValue *results, void *userData);

void mlirPDLPatternModuleRegisterConstraintFunction(MlirPDLPatternModule module, MlirStringRef name,
                                                    size_t numResults, MlirPDLFunction function,
                                                    void *userData);

/// Registers a rewrite function that has no results.
void mlirPDLPatternModuleRegisterRewriteFunction(MlirPDLPatternModule module, MlirStringRef name,
                                                 MlirPDLFunction function, void *userData);

MlirRewritePatternSet mlirRewritePatternSetCreate(MlirContext context);
void mlirRewritePatternSetDestroy(MlirRewritePatternSet set);

/// Moves the patterns and functions of `module` into `set`. The caller still destroys `module`.
void mlirRewritePatternSetAddPDL(MlirRewritePatternSet set, MlirPDLPatternModule module);

/// Adds a pattern for ops named `rootName`, or for any op if that is empty. A conversion applies
/// one that `mayRecurse` also to the ops that it has created.
void mlirRewritePatternSetAdd(MlirRewritePatternSet set, MlirStringRef rootName, unsigned benefit,
                              bool mayRecurse,
                              bool (*matchAndRewrite)(MlirOperation op, void *userData),
                              void *userData);

/// Tell the listener of `rewriter`, and so its driver's worklist, of a change made without it.
void mlirRewriterBaseNotifyInserted(MlirRewriterBase rewriter, MlirOperation op);
void mlirRewriterBaseNotifyModified(MlirRewriterBase rewriter, MlirOperation op);
void mlirRewriterBaseNotifyErased(MlirRewriterBase rewriter, MlirOperation op);

typedef struct MlirGreedyOptions {
  bool topDown;
  /// 0 is disabled, 1 normal, 2 aggressive.
  int regionSimplification;
  int maxIterations;
  void (*operationInserted)(MlirOperation op);
  void (*operationModified)(MlirOperation op);
  /// Called before the uses of `op` are changed.
  void (*operationReplaced)(MlirOperation op, const MlirValue *values, size_t count);
} MlirGreedyOptions;

/// Returns whether the driver converged. `op` must be isolated from above.
bool mlirApplyPatternsGreedilyWithOptions(MlirOperation op, MlirFrozenRewritePatternSet patterns,
                                          const MlirGreedyOptions *options);

/// Tries a set's patterns on single ops, by benefit, with no driver. Upstream's are left out.
typedef struct MlirPatternApplicator {
  void *ptr;
} MlirPatternApplicator;

MlirPatternApplicator mlirPatternApplicatorCreate(MlirContext context,
                                                  MlirFrozenRewritePatternSet patterns);
void mlirPatternApplicatorDestroy(MlirPatternApplicator applicator);

/// Returns whether a pattern was applied.
bool mlirPatternApplicatorMatchAndRewrite(MlirPatternApplicator applicator, MlirOperation op);

#ifdef __cplusplus
}
#endif

#endif
