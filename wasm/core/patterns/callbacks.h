// Calls to the JavaScript of patterns, constraints and rewrite functions.

#ifndef MLIR_LAB_CORE_PATTERNS_CALLBACKS_H
#define MLIR_LAB_CORE_PATTERNS_CALLBACKS_H

#include "capi/Rewrite.h"
#include "core/changes/host_calls.h"
#include "core/patterns/pattern_set.h"

typedef struct Call {
  const Function *function;
  MlirLocation site;
  const MlirPDLValue *arguments;
  size_t numArguments;
  const int32_t *resultKinds;
  size_t numResults;
  /// Whether a failure goes unreported, as the call is only made to find out what might have been.
  bool isSpeculative;
} Call;

/// Calls a constraint or a rewrite function. HostFailed has been reported.
HostAnswer callFunction(const Call *call, MlirPDLValue *results);

/// Calls the function of a JavaScript pattern on `op`. A conversion pattern gets `operands` too.
HostAnswer callPattern(const Pattern *pattern, MlirOperation op, ValueList operands);

/// For a call that has just answered HostFailed.
void reportPatternFailure(const Pattern *pattern, MlirOperation op);

/// Returns the reason that the last pattern or function gave for saying no; it may be empty.
MlirStringRef lastMatchFailure(void);

#endif
