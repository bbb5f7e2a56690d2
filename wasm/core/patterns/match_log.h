// What happened while patterns were tried on one op, for the step of the pattern that wins.
// While no trace is being taken, every function here returns at once.

#ifndef MLIR_LAB_CORE_PATTERNS_MATCH_LOG_H
#define MLIR_LAB_CORE_PATTERNS_MATCH_LOG_H

#include "core/patterns/callbacks.h"

void matchLogReset(void);

void matchLogCall(const Call *call);
void matchLogAnswer(const Call *call, bool succeeded, const MlirPDLValue *results);

/// A PDL pattern has matched; or it was then dropped, and so did not lose to another.
void matchLogMatched(const Pattern *pattern);
void matchLogDropPattern(const Pattern *pattern);

/// Whether a rule that goes before `pattern` has matched too. This works without a trace.
bool matchLogIsOutranked(const Pattern *pattern);

/// Adds what the pattern's handles stand for to the current step, before the step changes the IR.
void matchLogBindings(const Pattern *pattern, const MlirPDLValue *loopOps, size_t numLoopOps);

/// Adds the calls of `winner`, and the patterns that lost to it, to the current step.
void matchLogAddToStep(const Pattern *winner);

#endif
