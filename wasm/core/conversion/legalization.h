// Follows the driver through its legalizations and the attempts in them.

#ifndef MLIR_LAB_CORE_CONVERSION_LEGALIZATION_H
#define MLIR_LAB_CORE_CONVERSION_LEGALIZATION_H

#include "core/conversion/tree.h"

/// The attempt that is open on the innermost op.
typedef struct OpenAttempt {
  size_t node;
  /// Upstream's pattern; null for a fold.
  const void *identity;
  AuthorId author;
  /// How many changes and steps there were when it began.
  size_t firstChange;
  size_t firstStep;
  bool isApplied;
} OpenAttempt;

/// Returns null if there is none.
OpenAttempt *openAttempt(void);

#endif
