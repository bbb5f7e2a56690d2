// What upstream's parse errors leave unsaid: the release, the op's syntax, the right name.

#ifndef MLIR_LAB_CORE_SYNTAX_PARSE_ERRORS_H
#define MLIR_LAB_CORE_SYNTAX_PARSE_ERRORS_H

#include "core/syntax/reading.h"

/// Adds to the error that ended `reading`, or replaces it. Nothing else may be pending.
void explainParseError(Reading *reading);

/// Adds a note to the last error for each spelling of another release in its line or its op.
/// Returns whether there was one.
bool noteForeignSpellings(Reading *reading);

/// The same for an error in a lone type or attribute.
void noteForeignSpellingsIn(MlirStringRef text);

/// Warns of what respelling has left out.
void warnOfOmissions(Reading *reading);

/// Warns of the properties that the parser passed over. Returns false, after an error, if one of
/// them is known to change what its op means.
bool reportDroppedProperties(Reading *reading);

#endif
