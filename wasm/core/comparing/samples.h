// Arguments for a function of any types: sizes for dynamic dimensions, and contents.

#ifndef MLIR_LAB_CORE_COMPARING_SAMPLES_H
#define MLIR_LAB_CORE_COMPARING_SAMPLES_H

#include "core/data/datum.h"
#include "core/evaluation/arguments.h"

typedef struct Sample {
  Datums arguments;
  /// Layouts with dynamic strides or offsets get gaps.
  bool isPadded;
} Sample;

typedef struct Sampler {
  MlirOperation before;
  MlirOperation after;
  /// Floats are small and round, so that sums and products are exact in any order.
  bool isTame;
  uint64_t random;

  /// For each parameter a datum without cells, whose dynamic sizes are open.
  Datums templates;
  /// The sizes and small indices that the functions name.
  VECTOR(int64_t) sizes;
  VECTOR(Parameter) edges;
} Sampler;

/// The first four fields are set. Returns a type for which no argument can be made, or null.
MlirType samplerStart(Sampler *sampler, MlirType functionType);
void samplerDestroy(Sampler *sampler);

/// For a function that is undefined for all small sizes.
void samplerAddLargeSizes(Sampler *sampler);

/// The first trials have small sizes and tell all elements apart. Returns false if it is too large.
bool drawSample(Sampler *sampler, size_t trial, Sample *sample);

/// The number of all lists of arguments, or 0 if there are too many to try.
size_t countAllSamples(const Sampler *sampler);
void enumerateSample(const Sampler *sampler, size_t number, Sample *sample);

bool isDynamicSize(const Datum *datum, size_t dimension);

#endif
