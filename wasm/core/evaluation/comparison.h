// Whether a rewritten function gives the results of the original, wherever those are defined.

#ifndef MLIR_LAB_CORE_EVALUATION_COMPARISON_H
#define MLIR_LAB_CORE_EVALUATION_COMPARISON_H

#include "core/boundary/types.h"

/// Lists of arguments.
typedef struct Tally {
  int compared;
  int undefined;
  int unevaluated;
} Tally;

void writeTally(Text *json, Tally tally, bool triedAll, bool isInDoubt, MlirStringRef obstacle);

/// Appends the findings as fields of a JSON object; web/lib/evaluation/findings.ts has their type.
/// The functions have bodies and one type, of scalars. It stops after about `budget` ops. If
/// `caveat` is empty, it may get a change of meaning that equal results do not show. In the full
/// engine it appends nothing and returns false once it meets an op that only the machine can run.
bool compareFunctions(Text *json, Text *caveat, MlirOperation before, MlirOperation after,
                      uint32_t seed, size_t budget);

typedef enum CaseVerdict { CaseUnknown, CaseAgrees, CaseDiffers } CaseVerdict;

/// The same for one list of arguments.
CaseVerdict compareFunctionsOn(MlirOperation before, MlirOperation after, IdentifierList arguments);

#endif
