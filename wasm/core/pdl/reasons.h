// Putting a failed check into words.

#ifndef MLIR_LAB_CORE_PDL_REASONS_H
#define MLIR_LAB_CORE_PDL_REASONS_H

#include "core/pdl/matcher.h"
#include "core/rewrite/callbacks.h"

typedef struct Reason {
  Text sentence;
  MlirLocation inPattern;
  MlirOperation inIR;
} Reason;

/// A FailureListener, whose match has a Reason as its `userData`.
void describeFailure(Match *match, int check, int loop);

/// For the call of a rewrite function that has just returned false.
void describeRefusal(Reason *reason, const Call *call);

#endif
