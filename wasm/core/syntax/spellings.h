// What other releases of MLIR write differently.

#ifndef MLIR_LAB_CORE_SYNTAX_SPELLINGS_H
#define MLIR_LAB_CORE_SYNTAX_SPELLINGS_H

#include "core/support/text.h"

typedef enum SpellingPlace {
  ANYWHERE,
  /// After the owner's name, outside brackets.
  IN_OPERATION,
  /// In the `<{...}>` of the owner's generic form.
  IN_PROPERTIES,
  /// There, or in the owner's attribute dictionary.
  IN_ATTRIBUTES,
  /// Directly in the `<...>` of an attribute or a type, or anywhere in `loc(...)`.
  IN_PARAMETERS,
} SpellingPlace;

/// With only `ours`, the two mean the same. With only `remark`, MLIR 19 cannot say it, and an error
/// gets the remark. With both, something that no op's result depends on is left out with a warning.
/// With neither, it is 19's own, and only keeps the rows after it from matching.
typedef struct Spelling {
  SpellingPlace place;
  /// Names of ops, attributes or types, separated by spaces.
  const char *owners;
  /// As in token_patterns.h. Its first word is not optional.
  const char *theirs;
  /// `$1` is the first capture. Commas that are left with nothing to separate go away.
  const char *ours;
  const char *remark;
} Spelling;

typedef struct SpellingTable {
  const Spelling *data;
  size_t count;
} SpellingTable;

/// At each token, the first that matches counts.
extern const SpellingTable spellings;

#endif
