// Growable arrays. Allocation never returns null: the host ends the context first (see memory.c).

#ifndef MLIR_LAB_CORE_SUPPORT_VECTOR_H
#define MLIR_LAB_CORE_SUPPORT_VECTOR_H

#include <stddef.h>
#include <stdlib.h>

/// A zero-initialised vector is empty. Release one with `free(vector.data)`.
#define VECTOR(Element) \
  struct { \
    Element *data; \
    size_t count; \
    size_t capacity; \
  }

/// Returns `data`, moved if need be so that it has room for `needed` elements.
void *vectorGrow(void *data, size_t *capacity, size_t needed, size_t elementSize);

#define RESERVE(vector, needed) \
  ((vector).capacity < (needed) \
       ? (void)((vector).data = \
                    vectorGrow((vector).data, &(vector).capacity, needed, sizeof *(vector).data)) \
       : (void)0)

/// The element's expression must not change `vector`.
#define PUSH(vector, ...) \
  (RESERVE(vector, (vector).count + 1), (vector).data[(vector).count] = (__VA_ARGS__), \
   (void)(vector).count++)

/// Iterates over anything that has `data` and `count`, which must not grow meanwhile.
#define FOR_EACH(item, vector) \
  for (__typeof__(*(vector).data) *item = (vector).data; item != (vector).data + (vector).count; \
       ++item)

#endif
