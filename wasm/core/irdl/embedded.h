// A program can only be parsed once its dialects are loaded, so those that stand in the same text
// are first cut out of it.

#ifndef MLIR_LAB_CORE_IRDL_EMBEDDED_H
#define MLIR_LAB_CORE_IRDL_EMBEDDED_H

#include "core/support/text.h"

/// Two copies of a text, with blanks for what is left out, so that each place stays what it was.
typedef struct SplitText {
  /// Each `irdl.dialect`, and the aliases that it may use. A NUL follows.
  Text definitions;
  /// Where a dialect may be used: all but the comments, and the strings inside definitions.
  Text uses;
  bool hasDialect;
} SplitText;

/// The caller frees both texts.
SplitText splitDefinitions(MlirStringRef source);

/// Returns whether `text` has a name that begins with `dialect` and a dot.
bool mentionsDialect(MlirStringRef text, MlirStringRef dialect);

#endif
