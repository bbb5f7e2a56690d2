// A hash map from non-zero 64-bit keys, usually pointers, to non-zero numbers.

#ifndef MLIR_LAB_CORE_SUPPORT_MAP_H
#define MLIR_LAB_CORE_SUPPORT_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct MapSlot MapSlot;

/// A zero-initialised map is empty.
typedef struct Map {
  MapSlot *slots;
  size_t capacity;
  size_t count;
} Map;

static inline uint64_t pointerKey(const void *pointer) { return (uintptr_t)pointer; }
static inline uint64_t pairKey(uint32_t first, const void *second) {
  return ((uint64_t)first << 32U) | (uintptr_t)second;
}

/// Returns 0 for a key that is absent.
uint32_t mapGet(const Map *map, uint64_t key);
void mapSet(Map *map, uint64_t key, uint32_t value);

/// Returns what the key stood for, or 0.
uint32_t mapRemove(Map *map, uint64_t key);

/// Empties the map and frees its storage.
void mapClear(Map *map);

#endif
