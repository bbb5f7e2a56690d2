// Finding out whether a rewrite function would decline, by running the rewrite and undoing it.

#ifndef MLIR_LAB_CORE_PATTERNS_TRIAL_H
#define MLIR_LAB_CORE_PATTERNS_TRIAL_H

#include "core/patterns/reasons.h"

/// For a PDL pattern that matches `op`. If it returns true, `reason` says who declined.
bool rewriteIsDeclined(const Pattern *pattern, MlirOperation op, Reason *reason);

/// A rewrite function has returned false.
void trialNoteRefusal(const Call *call);

#endif
