// A trace crosses to JavaScript as bytes, which web/lib/trace/decoding.ts reads in the order in
// which they are written. A number takes a byte for each seven bits, the lowest first.

#ifndef MLIR_LAB_CORE_TRACE_RECORDING_H
#define MLIR_LAB_CORE_TRACE_RECORDING_H

#include "core/support/text.h"

void recordNumber(uint32_t number);

/// Its length, then its bytes.
void recordText(MlirStringRef text);

size_t recordingLength(void);
void recordingTruncate(size_t length);

#endif
