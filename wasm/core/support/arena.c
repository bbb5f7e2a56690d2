#include "core/support/arena.h"

#include <string.h>

void *arenaAllocate(Arena *arena, size_t count, size_t elementSize) {
  void *memory = calloc(count ? count : 1, elementSize);
  PUSH(*arena, memory);
  return memory;
}

void *arenaCopy(Arena *arena, const void *elements, size_t count, size_t elementSize) {
  void *memory = arenaAllocate(arena, count, elementSize);
  return count ? memcpy(memory, elements, count * elementSize) : memory;
}

void arenaReset(Arena *arena) {
  while (arena->count > 0)
    free(arena->data[--arena->count]);
}

void arenaDestroy(Arena *arena) {
  arenaReset(arena);
  free((void *)arena->data);
  *arena = (Arena){0};
}
