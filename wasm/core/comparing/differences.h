// Whether one run may stand for another.

#ifndef MLIR_LAB_CORE_COMPARING_DIFFERENCES_H
#define MLIR_LAB_CORE_COMPARING_DIFFERENCES_H

#include "core/programs/invocation.h"

typedef enum Likeness {
  Alike,
  /// Floats differ by more than rounding usually gives, but by less than it can.
  NearlyAlike,
  Unlike,
} Likeness;

typedef struct Standard {
  bool allowsRounding;
  const Variables *variables;
} Standard;

/// Both have returned or exited. What has no value in `expected` may become anything, and one NaN
/// is as good as another. If they are unlike, `json`, unless it is null, gets the first difference.
Likeness compareRuns(const Observation *expected, const Observation *actual, Standard standard,
                     Text *json);

#endif
