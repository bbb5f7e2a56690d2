#include "core/support/vector.h"

void *vectorGrow(void *data, size_t *capacity, size_t needed, size_t elementSize) {
  size_t grown = (*capacity * 2) + 8;
  *capacity = grown < needed ? needed : grown;
  return realloc(data, *capacity * elementSize);
}
