// Fast-math flags. `nnan` and `ninf` make poison, which evaluation sees. The others are *loose*:
// they allow results that it never produces, so a rewrite that adds one changes the meaning unseen.

#ifndef MLIR_LAB_CORE_EVALUATION_FAST_MATH_H
#define MLIR_LAB_CORE_EVALUATION_FAST_MATH_H

#include "core/support/map.h"
#include "core/support/vector.h"
#include "mlir-c/IR.h"

enum {
  FastReassociate = 1U << 0U,
  FastNoSignedZeros = 1U << 1U,
  FastReciprocal = 1U << 2U,
  FastContract = 1U << 3U,
  FastApproximate = 1U << 4U,
  FastNoNaNs = 1U << 5U,
  FastNoInfinities = 1U << 6U,
  LOOSE_FLAGS = FastNoNaNs - 1,
};

unsigned fastMathFlagsOf(MlirOperation op);

/// Names the first of some flags.
const char *fastMathFlagName(unsigned flags);

/// An op computed a value, or poison if that is null, with loose flags.
typedef struct Liberty {
  MlirOperation op;
  MlirAttribute value;
  unsigned flags;
} Liberty;

typedef VECTOR(Liberty) Liberties;

/// A rewrite may move a flag to any op that gives the same value. Returns the first of the `taken`
/// liberties that goes beyond those `granted`, with only its added flags, or one with no flags.
Liberty firstAddedLiberty(const Liberties *granted, const Liberties *taken);

/// Finds a loose flag that reaches a result of the function `after`, and not that result of
/// `before`. Values cannot show this where an op is merged with a twin that has the flag.
Liberty firstSpreadLiberty(MlirOperation before, MlirOperation after);

#endif
