// Numbers that wait until their step ends, and are then recorded. A list is its length, then its
// items.

#ifndef MLIR_LAB_CORE_TRACE_TAPE_H
#define MLIR_LAB_CORE_TRACE_TAPE_H

#include "core/ir/context.h"
#include "core/trace/tables.h"

typedef VECTOR(uint32_t) Tape;

static inline void tapeNumber(Tape *tape, uint32_t number) { PUSH(*tape, number); }
static inline void tapeName(Tape *tape, MlirIdentifier name) { tapeNumber(tape, tableName(name)); }
static inline void tapeOperation(Tape *tape, NodeId op) { tapeNumber(tape, tableOperation(op)); }

static inline void tapePatternPlace(Tape *tape, MlirLocation place) {
  tapeNumber(tape, tablePatternPlace(place));
}

/// Returns where the list's length is kept. Call `tapeCountItem` with that for each item.
static inline size_t tapeBeginList(Tape *tape) {
  tapeNumber(tape, 0);
  return tape->count - 1;
}

static inline void tapeCountItem(Tape *tape, size_t list) { tape->data[list]++; }

#endif
