// The nearest names to that of an op or a pass which does not exist.

#ifndef MLIR_LAB_CORE_SYNTAX_SUGGESTIONS_H
#define MLIR_LAB_CORE_SYNTAX_SUGGESTIONS_H

#include "core/support/text.h"

enum { MOST_SUGGESTIONS = 4 };

/// Start with `wanted`, and the most edits that a suggestion may be from it as `distance`.
typedef struct Nearest {
  MlirStringRef wanted;
  unsigned distance;
  int count;
  MlirStringRef names[MOST_SUGGESTIONS];
} Nearest;

/// It fits MlirStringCallback.
void considerName(MlirStringRef name, void *userData);

/// Appends "did you mean ...?" and returns true, if a name was near enough.
bool appendSuggestions(Text *text, const Nearest *nearest);

/// Does so if an op is at most `farthest` edits from `name`.
bool suggestOperations(Text *text, MlirStringRef name, unsigned farthest);

/// Appends why the op name is not allowed, and the nearest names that are.
void describeUnknownOperation(Text *text, MlirStringRef name);

#endif
