// Where mimalloc gets its aligned segments. Left to itself it reserves arenas that it never gives
// back, and a growing array leaves holes that nothing fits: a large job took three times the memory
// that it used. The linker sends mimalloc's requests here (--wrap).

#if !__has_feature(address_sanitizer)

#include <mimalloc.h>
#include <stdbool.h>
#include <stdint.h>

// Strict C11 hides it.
void *sbrk(intptr_t increment);

enum { SEGMENT_SIZE = 4U << 20U, NUM_SEGMENTS = 512 };

static bool isFree[NUM_SEGMENTS];
/// For the first segment of an allocation, how many it has.
static uint16_t lengths[NUM_SEGMENTS];

__attribute__((constructor)) static void doWithoutArenas(void) {
  mi_option_set(mi_option_arena_reserve, 0);
}

static void mark(size_t first, size_t count, bool areFree) {
  for (size_t i = first; i < first + count; ++i)
    isFree[i] = areFree;
}

/// Returns the first of `count` free segments in a row. The heap grows by those that are lacking.
static size_t findRoom(size_t count) {
  uintptr_t heapEnd = (uintptr_t)sbrk(0);
  size_t end = (heapEnd + SEGMENT_SIZE - 1) / SEGMENT_SIZE;
  size_t run = 0;
  for (size_t i = 0; i < end; ++i) {
    run = isFree[i] ? run + 1 : 0;
    if (run == count)
      return i + 1 - count;
  }
  uint64_t lacking = ((uint64_t)(end + count - run) * SEGMENT_SIZE) - heapEnd;
  sbrk(lacking > INTPTR_MAX ? INTPTR_MAX : (intptr_t)lacking);
  return end - run;
}

// NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage)
void *__real_emmalloc_memalign(size_t alignment, size_t size);
void __real_emmalloc_free(void *address);

void *__wrap_emmalloc_memalign(size_t alignment, size_t size) {
  if (alignment != SEGMENT_SIZE)
    return __real_emmalloc_memalign(alignment, size);
  size_t count = ((size - 1) / SEGMENT_SIZE) + 1;
  size_t first = findRoom(count);
  mark(first, count, false);
  lengths[first] = count;
  return (void *)(first * SEGMENT_SIZE);
}

void __wrap_emmalloc_free(void *address) {
  size_t first = (uintptr_t)address / SEGMENT_SIZE;
  if (lengths[first] == 0)
    __real_emmalloc_free(address);
  mark(first, lengths[first], true);
  lengths[first] = 0;
}
// NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage)

#endif
