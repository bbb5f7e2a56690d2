// A frozen set of PDL and JavaScript patterns.

#ifndef MLIR_LAB_CORE_PATTERNS_PATTERN_SET_H
#define MLIR_LAB_CORE_PATTERNS_PATTERN_SET_H

#include "capi/Lowering.h"
#include "capi/PDL.h"
#include "core/boundary/types.h"
#include "core/support/arena.h"
#include "core/support/map.h"
#include "mlir-c/Rewrite.h"

/// A JavaScript function that PDL calls by name.
typedef struct Function {
  MlirIdentifier name;
  CallbackId callback;
  bool isConstraint;
  /// Where a pattern first calls it.
  MlirLocation firstCall;
} Function;

typedef struct Pattern {
  const struct PatternSet *set;
  MlirIdentifier name;
  int benefit;
  /// Of the rules of DRR that have one benefit, the lowest rank goes first. Other patterns have 0.
  int rank;
  /// Null if the pattern is tried on every op.
  MlirIdentifier rootName;
  /// For a JavaScript pattern, its function; the next three are then null.
  CallbackId callback;
  MlirLocation location;
  MlirOperation definition;
  MlirPDLMatchPlan plan;
  /// Whether it is written for a conversion; and then its type converter, or 0.
  bool isConversion;
  CallbackId typeConverter;
  bool mayRecurse;
} Pattern;

/// One of upstream's sets of patterns, as mlirRewritePatternSetPopulate takes it.
typedef struct Population {
  MlirIdentifier name;
  MlirLLVMTypeConverter converter;
} Population;

typedef struct PatternSet {
  VECTOR(Pattern *) patterns;
  VECTOR(Function) functions;
  /// Where the functions of the PDL module that is added next begin.
  size_t firstPendingFunction;
  /// Where the patterns that were added last begin.
  size_t firstOfLast;
  /// The checked PDL patterns of all modules. Each call in them names a function by an alias.
  MlirOperation definitions;
  /// Positions in `functions`, counted from 1.
  Map functionOfAlias;
  /// The dialects whose op names the frozen patterns hold.
  VECTOR(MlirIdentifier) dialects;
  /// Each of these has its own copy of upstream's structural conversion patterns.
  VECTOR(MlirTypeConverter) structural;
  VECTOR(Population) populations;
  /// How many drivers are using the set.
  int numAttempts;
  MlirFrozenRewritePatternSet frozen;
  Arena arena;
} PatternSet;

static inline bool patternIsRootedAt(const Pattern *pattern, MlirOperation op) {
  return !pattern->rootName.ptr || pattern->rootName.ptr == mlirOperationGetName(op).ptr;
}

/// Returns the function that a call in `definitions`, or in their lowering, names.
const Function *calledFunction(const PatternSet *set, MlirOperation call);

#endif
