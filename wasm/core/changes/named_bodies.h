// The bodies of named linalg ops, such as linalg.matmul.

#ifndef MLIR_LAB_CORE_CHANGES_NAMED_BODIES_H
#define MLIR_LAB_CORE_CHANGES_NAMED_BODIES_H

#include "core/changes/checked_rewriter.h"

/// Has upstream write the body of `op`, which is in no block yet and is meant for `point`.
/// Returns false after an error, which an op that does not verify is too.
bool fillNamedBody(InsertionPoint point, MlirOperation op);

#endif
