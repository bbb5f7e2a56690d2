// Where an op gets its meaning from, when a program is run.

#ifndef MLIR_LAB_CORE_DEFINITIONS_MEANINGS_H
#define MLIR_LAB_CORE_DEFINITIONS_MEANINGS_H

#include "mlir-c/IR.h"

typedef enum Meaning {
  /// It is upstream's or unregistered, has a bufferize hook, or ends a region of another op.
  MeansWhatItIs,
  MeansHook,
  MeansConstant,
  MeansFunction,
  MeansCall,
  MeansReturn,
  MeansNothing,
} Meaning;

Meaning meaningOf(MlirOperation op);

/// Null unless it has a flat symbol as its `callee`.
MlirIdentifier calleeNameOf(MlirOperation op);

#endif
