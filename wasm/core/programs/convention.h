// How the parameters and results that a function was written with map onto those that it has after
// bufferization, or after a lowering to llvm.

#ifndef MLIR_LAB_CORE_PROGRAMS_CONVENTION_H
#define MLIR_LAB_CORE_PROGRAMS_CONVENTION_H

#include "core/machine/translation.h"
#include "core/programs/passing.h"

typedef enum Route {
  RouteDirect,
  /// A result goes into a buffer that follows the parameters.
  RouteOutParameter,
  /// A result is one of the arguments, and so is left out.
  RouteDropped,
} Route;

typedef struct Slot {
  Passing passing;
  Route route;
} Slot;

typedef struct Signature {
  /// As it was written.
  MlirType declared;
  /// A pointer may be given a buffer.
  const Datums *arguments;
  /// For each result, the argument that it is known to be, or -1. May be null.
  const int *aliases;
  /// As it is now.
  Leaves parameters;
  Leaves results;
} Signature;

/// Fills a slot for each declared parameter, then for each result. Returns false if no way fits.
bool findConvention(const Signature *signature, Slot *slots);

#endif
