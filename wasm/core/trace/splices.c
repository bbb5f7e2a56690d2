#include "core/trace/splices.h"

#include "core/trace/recording.h"

/// After a difference, two texts are in step again where this many bytes agree.
enum { ANCHOR = 16, FARTHEST_ANCHOR = 512 };

static bool startsCharacter(MlirStringRef text, size_t at) {
  return at >= text.length || ((unsigned char)text.data[at] & 0xC0U) != 0x80U;
}

static size_t countCodeUnits(MlirStringRef text, size_t bytes) {
  size_t units = 0;
  for (size_t i = 0; i < bytes; ++i)
    units += startsCharacter(text, i) + ((unsigned char)text.data[i] >= 0xF0U);
  return units;
}

static MlirStringRef after(MlirStringRef text, size_t bytes) {
  return mlirStringRefCreate(text.data + bytes, text.length - bytes);
}

static size_t commonStart(MlirStringRef from, MlirStringRef to) {
  size_t length = 0;
  while (length < from.length && length < to.length && from.data[length] == to.data[length])
    ++length;
  while (!startsCharacter(from, length))
    --length;
  return length;
}

static size_t commonEnd(MlirStringRef from, MlirStringRef to) {
  size_t length = 0;
  while (length < from.length && length < to.length &&
         from.data[from.length - length - 1] == to.data[to.length - length - 1])
    ++length;
  while (!startsCharacter(from, from.length - length))
    --length;
  return length;
}

typedef struct Splice {
  size_t dropped;
  size_t inserted;
} Splice;

/// Returns the smallest splice at the start that brings the texts in step, or one of everything.
static Splice findSplice(MlirStringRef from, MlirStringRef to) {
  for (size_t size = 1; size <= FARTHEST_ANCHOR; ++size)
    for (size_t dropped = 0; dropped <= size && dropped + ANCHOR <= from.length; ++dropped) {
      size_t inserted = size - dropped;
      if (inserted + ANCHOR <= to.length && startsCharacter(from, dropped) &&
          memcmp(from.data + dropped, to.data + inserted, ANCHOR) == 0)
        return (Splice){dropped, inserted};
    }
  return (Splice){from.length, to.length};
}

void recordSplices(MlirStringRef from, MlirStringRef to) {
  size_t end = commonEnd(from, to);
  from.length -= end;
  to.length -= end;
  while (from.length + to.length > 0) {
    size_t kept = commonStart(from, to);
    MlirStringRef old = after(from, kept);
    to = after(to, kept);
    Splice splice = findSplice(old, to);
    recordNumber(1);
    recordNumber(countCodeUnits(from, kept));
    recordNumber(countCodeUnits(old, splice.dropped));
    recordText(mlirStringRefCreate(to.data, splice.inserted));
    from = after(old, splice.dropped);
    to = after(to, splice.inserted);
  }
  recordNumber(0);
}
