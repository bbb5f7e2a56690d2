#include "core/support/map.h"

#include <stdlib.h>

struct __attribute__((packed, aligned(4))) MapSlot {
  uint64_t key;
  uint32_t value;
};

/// Objects that lie together are used together, so those of one 4 KiB get slots close to each
/// other.
static size_t homeOf(const Map *map, uint64_t key) {
  uint64_t page = key >> 12U;
  size_t start = (size_t)(((page ^ (page >> 29U)) * 0x9E3779B97F4A7C15U) >> 32U);
  return (start + ((key >> 4U) & 255U)) & (map->capacity - 1);
}

static MapSlot *probe(const Map *map, uint64_t key) {
  size_t index = homeOf(map, key);
  while (map->slots[index].key != key && map->slots[index].key != 0)
    index = (index + 1) & (map->capacity - 1);
  return &map->slots[index];
}

static void grow(Map *map) {
  Map old = *map;
  map->capacity = old.capacity ? old.capacity * 2 : 16;
  map->slots = calloc(map->capacity, sizeof *map->slots);
  for (size_t i = 0; i < old.capacity; ++i)
    if (old.slots[i].key != 0)
      *probe(map, old.slots[i].key) = old.slots[i];
  free(old.slots);
}

uint32_t mapGet(const Map *map, uint64_t key) { return map->count ? probe(map, key)->value : 0; }

void mapSet(Map *map, uint64_t key, uint32_t value) {
  if (map->count * 2 >= map->capacity)
    grow(map);
  MapSlot *slot = probe(map, key);
  map->count += slot->key == 0;
  *slot = (MapSlot){key, value};
}

uint32_t mapRemove(Map *map, uint64_t key) {
  if (map->count == 0)
    return 0;
  MapSlot *slot = probe(map, key);
  uint32_t value = slot->value;
  if (value == 0)
    return 0;

  // Later entries of the same run move back, so that probing needs no tombstones.
  size_t mask = map->capacity - 1;
  size_t hole = slot - map->slots;
  for (size_t next = (hole + 1) & mask; map->slots[next].key != 0; next = (next + 1) & mask) {
    if (((next - homeOf(map, map->slots[next].key)) & mask) >= ((next - hole) & mask)) {
      map->slots[hole] = map->slots[next];
      hole = next;
    }
  }
  map->slots[hole] = (MapSlot){0};
  map->count--;
  return value;
}

void mapClear(Map *map) {
  free(map->slots);
  *map = (Map){0};
}
