// Short-lived allocations that are freed together.

#ifndef MLIR_LAB_CORE_SUPPORT_ARENA_H
#define MLIR_LAB_CORE_SUPPORT_ARENA_H

#include "core/support/vector.h"

typedef VECTOR(void *) Arena;

/// Returns zeroed memory, never null, that lasts until the arena is reset.
void *arenaAllocate(Arena *arena, size_t count, size_t elementSize);
void *arenaCopy(Arena *arena, const void *elements, size_t count, size_t elementSize);
void arenaReset(Arena *arena);
void arenaDestroy(Arena *arena);

#endif
