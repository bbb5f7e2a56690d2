// The call with which the parser's patch tells the core of positions that it would lose.

#ifndef MLIR_LAB_LLVM_ORIGIN_HOOKS_H
#define MLIR_LAB_LLVM_ORIGIN_HOOKS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An op or a block argument that is written at `place` has a `loc(...)` of its own.
void mlirHookParsedAt(const void *opOrArgument, MlirLocation place);

#ifdef __cplusplus
}
#endif

#endif
