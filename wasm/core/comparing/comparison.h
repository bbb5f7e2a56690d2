// Whether a rewritten function does what the original does, on the machine. This folder is only in
// the full engine.

#ifndef MLIR_LAB_CORE_COMPARING_COMPARISON_H
#define MLIR_LAB_CORE_COMPARING_COMPARISON_H

#include "capi/FullEngine.h"
#include "core/evaluation/comparison.h"
#include "core/queries/symbols.h"

/// Two functions with bodies, each directly in its scope's module.
typedef struct FunctionPair {
  const Scope *scopeBefore;
  const Scope *scopeAfter;
  MlirOperation before;
  MlirOperation after;
} FunctionPair;

/// As `compareFunctions`, for functions of any types. `budget` is in steps of the machine.
MLIR_FULL_ONLY void comparePrograms(Text *json, const FunctionPair *pair, uint32_t seed,
                                    uint64_t budget);

MLIR_FULL_ONLY CaseVerdict compareProgramsOn(const FunctionPair *pair, IdentifierList arguments,
                                             bool isPadded);

#endif
