// Runs a `func.func` on constant arguments. It follows branches, loops and calls itself, and leaves
// all arithmetic to scalar_ops.h.

#ifndef MLIR_LAB_CORE_EVALUATION_EVALUATOR_H
#define MLIR_LAB_CORE_EVALUATION_EVALUATOR_H

#include "core/evaluation/fast_math.h"
#include "core/evaluation/scalar_ops.h"
#include "core/support/map.h"
#include "core/support/vector.h"

typedef VECTOR(Scalar) Scalars;
typedef struct Instruction Instruction;

/// A zero-initialised evaluator is ready. The IR must not change while it is in use.
typedef struct Evaluator {
  /// How many ops it has run, in all.
  size_t steps;
  /// If it is not 0, the results of approximate functions are nudged as in that trial.
  unsigned nudgingTrial;
  /// About the last evaluation: the op at which it stopped, where fast-math flags allowed other
  /// results, and a hash of the calls of approximate functions, in any order.
  MlirOperation culprit;
  Liberties liberties;
  uint64_t approximateCalls;

  size_t lastStep;
  int depth;
  MlirBlock scratch;
  Map instructionOf;
  VECTOR(Instruction) instructions;
} Evaluator;

/// `values` holds the arguments, and afterwards the results.
Outcome evaluate(Evaluator *evaluator, MlirOperation function, Scalars *values, size_t maxSteps);
void evaluatorDestroy(Evaluator *evaluator);

#endif
