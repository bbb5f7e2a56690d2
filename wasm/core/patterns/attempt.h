// Trying a set's patterns, op by op, within a rewrite.

#ifndef MLIR_LAB_CORE_PATTERNS_ATTEMPT_H
#define MLIR_LAB_CORE_PATTERNS_ATTEMPT_H

#include "core/changes/steps.h"
#include "core/patterns/pattern_set.h"

/// It lives in the frame of whoever begins it.
typedef struct Attempt {
  Rewrite rewrite;
  PatternSet *patterns;
  /// The op on which patterns are being tried.
  MlirOperation candidate;
  /// The pattern whose step is open.
  const Pattern *applying;
  /// If set, no other pattern is applied, and its step is undone.
  const Pattern *onTrial;
  struct Attempt *outer;
} Attempt;

/// The innermost, or null. Upstream's matcher calls back with no word of who asked.
extern Attempt *attempt;

void attemptBegin(Attempt *inner, MlirOperation root, PatternSet *patterns);
void attemptEnd(void);

#endif
