// Names of ops that are not in this engine, and what to write for them.

#ifndef MLIR_LAB_CORE_SYNTAX_OP_NAMES_H
#define MLIR_LAB_CORE_SYNTAX_OP_NAMES_H

#include "core/support/text.h"

enum { FARTHEST_TYPO = 2 };

/// If the op is of a later or an earlier release, or of a dialect of upstream's that is not
/// bundled, or if it only lacks its dialect, appends that and returns true.
bool describeForeignOperation(Text *text, MlirStringRef name);

/// Whether `name`, with or without a dialect, is one by which a region's end is commonly written.
bool isTerminatorName(MlirStringRef name);

/// Appends "'a' or 'b'" for names separated by spaces.
void appendChoices(Text *text, const char *names);

#endif
