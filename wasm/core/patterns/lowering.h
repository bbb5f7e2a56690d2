// Upstream matches, the core rewrites: patterns are lowered untouched, so that what matches and how
// ties break is native MLIR's, and then each rewrite is swapped for one call into the core.

#ifndef MLIR_LAB_CORE_PATTERNS_LOWERING_H
#define MLIR_LAB_CORE_PATTERNS_LOWERING_H

#include "core/patterns/pattern_set.h"

void addLoweredPatterns(PatternSet *set, MlirRewritePatternSet patterns);

#endif
