// The arguments on which a function is tried.

#ifndef MLIR_LAB_CORE_EVALUATION_ARGUMENTS_H
#define MLIR_LAB_CORE_EVALUATION_ARGUMENTS_H

#include "core/evaluation/evaluator.h"

typedef struct Parameter {
  MlirType type;
  unsigned width;
  /// The simplest come first, so that the first counterexample is easy to follow.
  Scalars edges;
} Parameter;

typedef struct ArgumentSource {
  VECTOR(Parameter) parameters;
  size_t totalWidth;
  uint64_t random;
} ArgumentSource;

/// SplitMix64.
uint64_t nextRandom(uint64_t *state);

/// The edges include the constants of both functions, and their neighbours.
Parameter parameterCreate(MlirType type, MlirOperation before, MlirOperation after);

ArgumentSource argumentSourceCreate(MlirOperation before, MlirOperation after, uint32_t seed);
void argumentSourceDestroy(ArgumentSource *source);

/// Writes list `number` of a sample: combinations of edges, then random ones. False past its end.
bool sampleArguments(ArgumentSource *source, size_t number, Scalars *arguments);

/// Writes the list whose bits, side by side, are `number`. False past the last.
bool enumerateArguments(const ArgumentSource *source, size_t number, Scalars *arguments);

#endif
