// Whether upstream's inliner may touch a user's ops. Where it may not for want of a hook, it says
// so.

#ifndef MLIR_LAB_CORE_DIALECTS_INLINING_H
#define MLIR_LAB_CORE_DIALECTS_INLINING_H

#include "mlir-c/IR.h"

/// These fit MlirDefinedCallbacks.
bool mayInline(MlirStringRef dialect, MlirOperation op, MlirOperation callee);
bool mayInlineInto(MlirStringRef dialect, MlirOperation owner);

#endif
