// IRDL cannot make an op a terminator, nor free a region of needing one. Upstream does not say so.

#ifndef MLIR_LAB_CORE_IRDL_TERMINATORS_H
#define MLIR_LAB_CORE_IRDL_TERMINATORS_H

#include "core/support/text.h"

/// Appends a hint if that is why `root` has failed to verify, with an error at `error`.
bool describeIRDLTerminator(Text *text, MlirOperation root, MlirLocation error);

#endif
