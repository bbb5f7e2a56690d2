// Why a pattern does or does not match an op. Nothing is changed.

#ifndef MLIR_LAB_CORE_PATTERNS_EXPLAIN_H
#define MLIR_LAB_CORE_PATTERNS_EXPLAIN_H

#include "core/patterns/pattern_set.h"

/// Appends why `pattern`, which is one of the running attempt's, has not applied to `op`.
void explainDecline(Text *sentence, const Pattern *pattern, MlirOperation op);

#endif
