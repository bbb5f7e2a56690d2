// The hooks with which one-shot bufferization takes a user's op. They fit MlirDefinedCallbacks.

#ifndef MLIR_LAB_CORE_DIALECTS_BUFFERIZING_H
#define MLIR_LAB_CORE_DIALECTS_BUFFERIZING_H

#include "core/definitions/definitions.h"

bool accessesBuffer(void *definition, MlirOperation op, int operand, bool isWrite);
void findAliases(void *definition, MlirOperation op, int operand, bool *aliases);
bool bufferizeDefinedOp(void *definition, MlirOperation op, const MlirValue *buffers,
                        MlirValue *results, MlirRewriterBase rewriter);

#endif
