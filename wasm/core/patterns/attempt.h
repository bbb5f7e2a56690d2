// Trying a set's patterns, op by op, within a rewrite.

#ifndef MLIR_LAB_CORE_PATTERNS_ATTEMPT_H
#define MLIR_LAB_CORE_PATTERNS_ATTEMPT_H

#include "core/boundary/host.h"
#include "core/changes/steps.h"
#include "core/patterns/pattern_set.h"

struct Call;

/// For a driver that keeps and undoes the work of patterns in a way of its own.
typedef struct Stepping {
  void (*begin)(const Pattern *pattern);
  HostAnswer (*runCallback)(const Pattern *pattern, MlirOperation op);
  /// A rewrite function has returned false.
  void (*declined)(const struct Call *call);
  /// Returns whether the pattern counts as applied.
  bool (*end)(const Pattern *pattern, HostAnswer answer);
} Stepping;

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
  /// Null where each pattern makes one step of steps.h.
  const Stepping *stepping;
  struct Attempt *outer;
} Attempt;

/// The innermost, or null. Upstream's matcher calls back with no word of who asked.
extern Attempt *attempt;

void attemptBegin(Attempt *inner, MlirOperation root, PatternSet *patterns);
void attemptEnd(void);

#endif
