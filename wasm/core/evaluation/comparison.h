// Whether a rewritten function gives the results of the original, wherever those are defined.

#ifndef MLIR_LAB_CORE_EVALUATION_COMPARISON_H
#define MLIR_LAB_CORE_EVALUATION_COMPARISON_H

#include "core/support/text.h"

/// Appends the findings as fields of a JSON object; web/lib/evaluation/check-rewrite.ts has their
/// type. The functions have bodies and one type, of scalars. It stops after about `budget` ops.
/// If `caveat` is empty, it may get a change of meaning that equal results do not show.
void compareFunctions(Text *json, Text *caveat, MlirOperation before, MlirOperation after,
                      uint32_t seed, size_t budget);

#endif
