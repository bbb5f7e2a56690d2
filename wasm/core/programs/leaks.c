#include "core/programs/leaks.h"

#include "core/boundary/diagnostics.h"
#include "core/ir/navigation.h"

typedef VECTOR(Block *) Blocks;

static void reach(const Memory *memory, uint64_t address, Blocks *reached) {
  Block *block = blockAround(memory, address);
  if (block && block->bytes && !block->isReached && address - block->address <= block->size) {
    block->isReached = true;
    PUSH(*reached, block);
  }
}

/// Any aligned word may be a pointer.
static void markReachable(const Machine *machine, const Cells *results) {
  const Memory *memory = &machine->memory;
  size_t wordSize = machine->image->forms.pointerWidth / 8;
  Blocks reached = {0};
  FOR_EACH (cell, *results)
    reach(memory, cell->low, &reached);
  FOR_EACH (block, memory->blocks)
    if (block->kind != BlockHeap)
      reach(memory, block->address, &reached);
  for (size_t i = 0; i < reached.count; ++i) {
    const Block *block = reached.data[i];
    for (size_t at = 0; at + wordSize <= block->size; at += wordSize) {
      uint64_t word = 0;
      memcpy(&word, block->bytes + at, wordSize);
      reach(memory,
            machine->image->isBigEndian ? __builtin_bswap64(word) >> (64 - (8 * wordSize)) : word,
            &reached);
    }
  }
  free(reached.data);
}

typedef struct Leak {
  MlirLocation place;
  int blocks;
  uint64_t bytes;
} Leak;

void warnOfLeaks(Machine *machine, const Map *places, const Cells *results) {
  if (places->count == 0)
    return;
  markReachable(machine, results);
  VECTOR(Leak) leaks = {0};
  Map numberOf = {0};
  FOR_EACH (block, machine->memory.blocks) {
    if (!block->bytes || block->isReached || !block->madeAt.ptr)
      continue;
    uint64_t key = pointerKey(mlirOperationGetLocation(block->madeAt).ptr);
    if (!mapGet(places, key))
      continue;
    size_t number = mapGet(&numberOf, key);
    if (number == 0 || number > leaks.count) {
      PUSH(leaks, (Leak){.place = placeOf(block->madeAt)});
      mapSet(&numberOf, key, number = leaks.count);
    }
    Leak *leak = &leaks.data[number - 1];
    ++leak->blocks;
    leak->bytes += block->size;
  }
  FOR_EACH (leak, leaks)
    reportWarning(CODE("memory-leak"), leak->place,
                  "memory leak: what is allocated here is never freed (%n, %D bytes)", leak->blocks,
                  "block", leak->bytes);
  mapClear(&numberOf);
  free(leaks.data);
}
