// Why passes left ops alone: for each op and pass, the patterns that were tried last, and what they
// said.

#ifndef MLIR_LAB_CORE_WATCHING_DECLINES_H
#define MLIR_LAB_CORE_WATCHING_DECLINES_H

#include "core/trace/nodes.h"

/// Forgets what `pass` has tried on `op` before, and makes that the op of the calls below.
void declinesBegin(MlirIdentifier pass, MlirOperation op);
void declinesAdd(MlirIdentifier pattern, int benefit);

/// Adds to the reason of the last pattern; or takes that pattern back.
void declinesAddReason(MlirStringRef reason);
void declinesDropLast(void);

/// A pattern has applied to the op after all.
void declinesCancel(void);

/// Forgets the ops that have been freed, among those begun since the mark.
size_t declinesMark(void);
void declinesForgetFreed(size_t mark);

/// Appends one more reason to those that a pattern has given.
void joinReason(Text *reasons, MlirStringRef reason);

#endif
