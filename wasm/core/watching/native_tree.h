// The legalization tree of a conversion in one of upstream's passes. It is kept for every op, in
// case that one fails, and so is put into words only when it is needed.

#ifndef MLIR_LAB_CORE_WATCHING_NATIVE_TREE_H
#define MLIR_LAB_CORE_WATCHING_NATIVE_TREE_H

#include "capi/Watching.h"
#include "core/conversion/tree.h"

/// Names the patterns and judges the ops in the tree, whose root is `op`.
void nativeTreeComplete(MlirNativeTarget target, MlirOperation op);

/// Tells the declines why the complete tree's root, which is `op`, has stayed as it is.
void nativeTreeExplain(MlirIdentifier pass, MlirOperation op);
void nativeTreeForgetPatterns(void);

/// Appends each op in `root` with its legality, as the items of a JSON array.
void nativeTargetJudge(Text *json, MlirNativeTarget target, MlirOperation root);

#endif
