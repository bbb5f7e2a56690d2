// What ODS says of each bundled op. scripts/ops/op-facts.ts generates the table.

#ifndef MLIR_LAB_CORE_SYNTAX_OP_FACTS_H
#define MLIR_LAB_CORE_SYNTAX_OP_FACTS_H

#include "core/support/text.h"

enum { ANY_NUMBER = UINT8_MAX };

typedef struct Arity {
  uint8_t least;
  uint8_t most;
} Arity;

typedef struct OpFacts {
  const char *name;
  /// Its format, or an example.
  const char *syntax;
  /// The ops that end its regions, separated by spaces.
  const char *terminators;
  /// Separated by spaces.
  const char *requiredAttributes;
  bool isTerminator;
  Arity operands;
  Arity regions;
  Arity successors;
} OpFacts;

typedef struct OpFactsTable {
  const OpFacts *data;
  size_t count;
} OpFactsTable;

extern const OpFactsTable bundledOps;

/// Returns null for an op that is not bundled.
static inline const OpFacts *factsOf(MlirStringRef name) {
  FOR_EACH (facts, bundledOps)
    if (stringIs(name, facts->name))
      return facts;
  return NULL;
}

#endif
