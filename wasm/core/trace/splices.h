// The difference between two texts, for an op with so many operands that its text is long.

#ifndef MLIR_LAB_CORE_TRACE_SPLICES_H
#define MLIR_LAB_CORE_TRACE_SPLICES_H

#include "core/support/text.h"

/// Appends a JSON array of `[kept, dropped, inserted]` that turns `from` into `to`. The two numbers
/// count UTF-16 code units, and what follows the last splice is kept.
void appendSplices(Text *json, MlirStringRef from, MlirStringRef to);

#endif
