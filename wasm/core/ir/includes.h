// The files that PDLL and TableGen include, which come from the host.

#ifndef MLIR_LAB_CORE_IR_INCLUDES_H
#define MLIR_LAB_CORE_IR_INCLUDES_H

#include <stdbool.h>

/// Ends a file that includes itself.
enum { MAX_INCLUDES = 1000 };

/// Comes before each text that includes others. An instance that may die need not limit nesting.
void beginIncludes(bool limitsNesting);
bool includesRanOut(void);

#endif
