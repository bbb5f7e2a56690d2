// Datums as MLIR's literals. Upstream's parser will not do: it needs a static type in the text,
// refuses `3` for a float, has no structs or poison, and keeps each value for good.

#ifndef MLIR_LAB_CORE_DATA_LITERALS_H
#define MLIR_LAB_CORE_DATA_LITERALS_H

#include "core/data/datum.h"
#include "core/support/text.h"

typedef enum LiteralStyle {
  LiteralReadable,
  /// Floats are their bits.
  LiteralExact,
  /// Nested arrays. An integer is a string, and so is a float that is not finite; poison is null.
  LiteralJson,
} LiteralStyle;

void writeLiteral(Text *text, const Datum *datum, LiteralStyle style);
void writeLeaf(Text *text, const Form *leaf, Cell cell, LiteralStyle style);

/// Appends a JSON array with a string for each.
void writeLiteralList(Text *json, const Datums *datums, LiteralStyle style);

/// As in "2x3".
void writeShape(Text *text, const Datum *datum);

/// Unless it `wraps`, an integer must fit its type. On failure `problem` says why. Either way the
/// caller frees the cells.
bool readLiteral(MlirStringRef text, MlirType type, bool wraps, Datum *datum, Text *problem);

#endif
