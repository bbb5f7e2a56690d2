#include "core/watching/pattern_names.h"

#include "core/ir/context.h"

#include <ctype.h>

static size_t lengthOfSharedNamespace(MlirStringRef rest) {
  static const char *const shared[] = {"(anonymous namespace)::", "mlir::"};
  for (size_t i = 0; i < sizeof shared / sizeof *shared; ++i)
    if (stringStartsWith(rest, shared[i]))
      return strlen(shared[i]);
  return 0;
}

MlirIdentifier nameOfNativePattern(MlirNativePattern pattern) {
  static Text name;
  name.count = 0;
  MlirStringRef full = mlirNativePatternGetName(pattern);
  for (size_t at = 0; at < full.length;) {
    bool startsWord = at == 0 || !isalnum((unsigned char)full.data[at - 1]);
    MlirStringRef rest = mlirStringRefCreate(full.data + at, full.length - at);
    size_t skipped = startsWord ? lengthOfSharedNamespace(rest) : 0;
    if (skipped == 0)
      PUSH(name, full.data[at++]);
    at += skipped;
  }
  MlirIdentifier root = mlirNativePatternGetRoot(pattern);
  if (name.count == 0)
    textFormat(&name, "(unnamed, for %S)",
               root.ptr ? mlirIdentifierStr(root) : stringRef("any op"));
  return identifier(textRef(&name));
}
