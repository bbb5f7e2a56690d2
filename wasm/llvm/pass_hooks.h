// The calls with which the patches of the greedy and the conversion driver let others see inside a
// pass of upstream's. They only report: no answer changes what a driver does.

#ifndef MLIR_LAB_LLVM_PASS_HOOKS_H
#define MLIR_LAB_LLVM_PASS_HOOKS_H

#include "hooks.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A pattern and a conversion target that a pass has made. Each lasts as long as its driver runs.
typedef struct MlirNativePattern {
  const void *ptr;
} MlirNativePattern;

typedef struct MlirNativeTarget {
  const void *ptr;
} MlirNativeTarget;

/// Returns whether this run of the greedy driver, inside `scope`, is to make the calls below.
/// `scope` may be null.
bool mlirHookGreedyWatchBegins(MlirOperation scope);
void mlirHookGreedyWatchEnded(void);

void mlirHookWatchedPhaseBegins(MlirGreedyPhase phase, MlirOperation op);
void mlirHookWatchedPhaseEnded(bool changed);

/// If the phase ends with a change, the last pattern that began has made it.
void mlirHookWatchedPatternBegins(MlirNativePattern pattern);

/// Called before the uses of `op` are changed.
void mlirHookWatchedReplaces(MlirOperation op, const MlirValue *values, size_t count);

/// Returns whether the next two are to be called.
bool mlirHookWatchWantsReasons(void);
void mlirHookWatchedMatchFailed(MlirStringRef reason);

/// Before a conversion begins: it has this pattern for ops named `root`.
void mlirHookWatchedPatternIsKept(MlirIdentifier root, MlirNativePattern pattern);

/// Around each run of the conversion driver. `mode` is as upstream numbers them. When it ends, its
/// changes have been made final or undone, and `target` and the roots of a failed one still exist.
void mlirHookConversionBegins(int mode, MlirNativeTarget target, const MlirOperation *roots,
                              size_t count);
void mlirHookConversionEnded(void);

#ifdef __cplusplus
}
#endif

#endif
