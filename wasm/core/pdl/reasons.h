// Putting a failed check into words.

#ifndef MLIR_LAB_CORE_PDL_REASONS_H
#define MLIR_LAB_CORE_PDL_REASONS_H

#include "core/pdl/matcher.h"

typedef struct Reason {
  Text sentence;
  MlirLocation inPattern;
  MlirLocation inIR;
} Reason;

/// A FailureListener, whose match has a Reason as its `userData`.
void describeFailure(Match *match, int check, int loop);

#endif
