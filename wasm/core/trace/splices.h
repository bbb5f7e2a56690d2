// The difference between two texts, for an op with so many operands that its text is long.

#ifndef MLIR_LAB_CORE_TRACE_SPLICES_H
#define MLIR_LAB_CORE_TRACE_SPLICES_H

#include "core/support/text.h"

/// Records the splices that turn `from` into `to`, and then a 0. Each is a 1, how many UTF-16 code
/// units it keeps and drops, and the text that it inserts. What follows the last is kept.
void recordSplices(MlirStringRef from, MlirStringRef to);

#endif
