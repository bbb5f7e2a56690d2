// Putting a failed check into words.

#ifndef MLIR_LAB_CORE_PATTERNS_REASONS_H
#define MLIR_LAB_CORE_PATTERNS_REASONS_H

#include "core/patterns/callbacks.h"
#include "core/patterns/matcher.h"

typedef struct Reason {
  Text sentence;
  MlirLocation inPattern;
  MlirOperation inIR;
} Reason;

/// A FailureListener, whose match has a Reason as its `userData`.
void describeFailure(Match *match, int check, int loop);

/// For the call of a rewrite function that has just returned false.
void describeRefusal(Reason *reason, const Call *call);

#endif
