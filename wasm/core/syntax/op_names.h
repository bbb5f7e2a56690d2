// Names of ops that are not in this engine, and what to write for them.

#ifndef MLIR_LAB_CORE_SYNTAX_OP_NAMES_H
#define MLIR_LAB_CORE_SYNTAX_OP_NAMES_H

#include "core/support/text.h"

enum { FARTHEST_TYPO = 2 };

/// If the op is of a later or an earlier release, or of a dialect of upstream's that is not
/// bundled, or if it only lacks its dialect, appends that and returns true.
bool describeForeignOperation(Text *text, MlirStringRef name);

/// Names, separated by spaces, that came with a release.
typedef struct Addition {
  const char *release;
  const char *names;
} Addition;

/// Returns null if none of `additions` has the name.
const char *releaseThatAdded(const Addition *additions, size_t count, MlirStringRef name);

/// In a list of pairs, returns the second of that whose first is `name`; its data is null if none
/// is.
MlirStringRef partnerIn(const char *pairs, char separator, MlirStringRef name);

/// Whether `name`, with or without a dialect, is one by which a region's end is commonly written.
bool isTerminatorName(MlirStringRef name);

/// Appends "'a' or 'b'" for names separated by spaces.
void appendChoices(Text *text, const char *names);

#endif
