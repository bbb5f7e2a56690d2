// Emscripten leaves this to its JavaScript glue, which the engine does without.

#include <stdio.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier)
_Noreturn void __assert_fail(const char *condition, const char *file, int line,
                             const char *function) {
  fprintf(stderr, "Assertion failed: %s (%s:%d, in %s)\n", condition, file, line, function);
  __builtin_trap();
}
