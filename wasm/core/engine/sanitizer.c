// For the builds with AddressSanitizer, in which every context starts a sanitizer of its own.

#if __has_feature(address_sanitizer)

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): it declares sbrk

#include <emscripten/heap.h>
#include <stdint.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier)

/// Only some of upstream's files are instrumented, so LLVM's own marks in its allocators would be
/// set by one file and not cleared by another. The engine has no stacks to record either.
const char *__asan_default_options(void) {
  return "allow_user_poisoning=0:detect_container_overflow=0:malloc_context_size=0:color=never:"
         "quarantine_size_mb=16";
}

enum { PAGE_SIZE = 65536 };

/// Emscripten's own clears all that it maps, which is most of a context's start. Memory beyond the
/// heap's end has never been written.
__attribute__((no_sanitize("address"))) void *
__wrap_emscripten_builtin_mmap(void *address, size_t length, int protection, int flags, int file,
                               off_t offset) {
  (void)address, (void)protection, (void)flags, (void)file, (void)offset;
  const char *untouched = sbrk(0);
  char *start = emscripten_builtin_memalign(PAGE_SIZE, length);
  for (volatile uint64_t *word = (uint64_t *)start;
       (char *)word < untouched && (char *)word < start + length; ++word)
    *word = 0;
  return start;
}

int __wrap_emscripten_builtin_munmap(void *start, size_t length) {
  (void)length;
  emscripten_builtin_free(start);
  return 0;
}

// NOLINTEND(bugprone-reserved-identifier)

#endif
