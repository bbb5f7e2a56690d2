// Functions such as `math.sin`, whose last bits depend on the C library. To learn whether those
// bits explain a difference, the check runs again with the functions' results nudged.

#ifndef MLIR_LAB_CORE_EVALUATION_APPROXIMATION_H
#define MLIR_LAB_CORE_EVALUATION_APPROXIMATION_H

#include "core/evaluation/scalar_ops.h"

enum { NUDGING_TRIALS = 16 };

bool isApproximate(MlirOperation op);

/// Stands for the function and its operands, whichever op calls it.
uint64_t hashOfCall(MlirOperation op, const Scalar *operands);

/// Returns what another C library might give in place of `result`. Trials count from 1, and in each
/// the same call is nudged in the same way.
Scalar nudge(MlirOperation op, const Scalar *operands, Scalar result, unsigned trial);

/// The range of the values that a result has taken. A zero-initialised range is empty.
typedef struct Spread {
  bool hasNumber;
  bool hasNaN;
  bool hasPoison;
  __int128 least;
  __int128 greatest;
} Spread;

void spreadAdd(Spread *spread, Scalar value);

/// Whether some value that `actual` may take can stand for one that `expected` may take.
bool spreadsMeet(const Spread *expected, const Spread *actual);

#endif
