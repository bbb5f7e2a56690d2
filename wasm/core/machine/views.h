// Memrefs, as their descriptors have them. Whatever returns false has ended the run.

#ifndef MLIR_LAB_CORE_MACHINE_VIEWS_H
#define MLIR_LAB_CORE_MACHINE_VIEWS_H

#include "core/machine/machine.h"

typedef struct View {
  uint64_t allocated;
  uint64_t aligned;
  int64_t offset;
  size_t rank;
  int64_t sizes[MAX_RANK];
  int64_t strides[MAX_RANK];
} View;

static inline size_t cellsOfDescriptor(size_t rank) { return 3 + (2 * rank); }

/// The integers of the descriptor have the form `index`.
bool readView(Machine *machine, const Cell *descriptor, const Form *index, size_t rank, View *view);
bool loadView(Machine *machine, uint64_t address, uint64_t rank, View *view);
/// `address` is that of a rank and a pointer to a descriptor.
bool loadUnrankedView(Machine *machine, uint64_t address, View *view);
void writeView(const View *view, Cells *descriptor);

bool haveSameShape(const View *first, const View *second);

/// Saturates.
uint64_t countElements(const View *view);

/// Elements count in the order of rows.
uint64_t addressOfElement(const View *view, uint64_t element, uint64_t elementSize);

#endif
