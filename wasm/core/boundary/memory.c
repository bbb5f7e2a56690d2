// MLIR does not check every malloc, and in wasm a write through null does not trap. So the heap's
// failure to grow ends the context at once. The linker sends sbrk here (--wrap=sbrk).

#include "core/boundary/exports.h"
#include "core/boundary/host.h"

static uintptr_t heapLimit = UINTPTR_MAX;

void labLimitMemory(uintptr_t bytes) { heapLimit = bytes; }

/// Each growth is a system call, and may start JavaScript's garbage collector, while pages that are
/// not touched cost nothing. If this fails, sbrk asks for what is really needed.
static void growAhead(uintptr_t end) {
  enum { PAGE_SIZE = 1U << 16U };
  size_t present = __builtin_wasm_memory_size(0);
  size_t needed = (end / PAGE_SIZE) + 1;
  if (needed > present)
    __builtin_wasm_memory_grow(0, needed + (needed / 4) - present);
}

// NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage)
void *__real_sbrk(intptr_t increment);
extern const char __global_base;

uintptr_t labMemoryGetStaticStart(void) { return (uintptr_t)&__global_base; }
uintptr_t labMemoryGetEnd(void) { return (uintptr_t)__real_sbrk(0); }

void *__wrap_sbrk(intptr_t increment) {
  uintptr_t end = (uintptr_t)__real_sbrk(0) + (uintptr_t)increment;
  if (increment > 0 && end > heapLimit)
    hostOutOfMemory();
  if (increment > 0)
    growAhead(end);
  void *previous = __real_sbrk(increment);
  if ((intptr_t)previous == -1)
    hostOutOfMemory();
  return previous;
}
// NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage)
