// A trace crosses to JavaScript as a tape of numbers, which web/lib/trace/recording.ts reads in the
// order in which they are written. As JSON it would be ten times the size.
//
// An op is its node's number, a short text is an identifier, and a list is its length, then its
// items.

#ifndef MLIR_LAB_CORE_TRACE_TAPE_H
#define MLIR_LAB_CORE_TRACE_TAPE_H

#include "core/ir/context.h"

typedef VECTOR(int32_t) Tape;

static inline void tapeNumber(Tape *tape, size_t number) { PUSH(*tape, (int32_t)number); }
static inline void tapePointer(Tape *tape, const void *it) { tapeNumber(tape, (uintptr_t)it); }

static inline void tapeText(Tape *tape, MlirStringRef text) {
  tapePointer(tape, identifier(text).ptr);
}

static inline void tapeCopy(Tape *tape, const Tape *from, size_t start, size_t end) {
  for (size_t i = start; i < end; ++i)
    PUSH(*tape, from->data[i]);
}

/// Returns where the list's length is kept. Call `tapeCountItem` with that for each item.
static inline size_t tapeBeginList(Tape *tape) {
  tapeNumber(tape, 0);
  return tape->count - 1;
}

static inline void tapeCountItem(Tape *tape, size_t list) { tape->data[list]++; }

#endif
