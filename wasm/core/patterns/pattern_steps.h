// Applying one pattern as one step.

#ifndef MLIR_LAB_CORE_PATTERNS_PATTERN_STEPS_H
#define MLIR_LAB_CORE_PATTERNS_PATTERN_STEPS_H

#include "core/boundary/host.h"
#include "core/patterns/pattern_set.h"

/// Prepares for trying patterns on `op`.
void beginMatching(MlirOperation op);

/// Returns whether an error or the budget has ended the rewrite.
bool rewritingIsStopped(void);

bool patternMayApply(const Pattern *pattern);

/// Starts a step of `pattern` on the attempt's candidate.
void beginPatternStep(const Pattern *pattern);

/// Keeps the step if the answer is yes, and undoes it otherwise. Returns whether it was kept,
/// or on trial, whether it would have been.
bool endPatternStep(HostAnswer answer);

/// Returns `answer`, or reports that it belies what the pattern did and returns HostFailed.
HostAnswer holdToAnswer(const Pattern *pattern, MlirOperation op, HostAnswer answer,
                        bool hasChanged);

/// Runs a JavaScript pattern within a step, and holds it to its answer.
HostAnswer runCallbackPattern(const Pattern *pattern, MlirOperation op);

/// What upstream's applicator calls for a JavaScript pattern.
bool applyCallbackPattern(MlirOperation op, void *pattern);

#endif
