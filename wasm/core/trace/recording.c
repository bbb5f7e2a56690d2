#include "core/trace/recording.h"

#include "core/boundary/exports.h"

/// One growing array would leave its earlier copies behind, and wasm never gives memory back.
enum { PIECE_SIZE = 1U << 16U };

static VECTOR(uint8_t *) pieces;
/// What is left of the last piece.
static uint8_t *next;
static size_t room;

static void addPiece(void) {
  next = malloc(PIECE_SIZE);
  room = PIECE_SIZE;
  PUSH(pieces, next);
}

static void recordByte(uint8_t byte) {
  if (room == 0)
    addPiece();
  --room;
  *next++ = byte;
}

void recordNumber(uint32_t number) {
  for (; number > 0x7FU; number >>= 7U)
    recordByte(number | 0x80U);
  recordByte(number);
}

void recordText(MlirStringRef text) {
  recordNumber(text.length);
  for (size_t done = 0; done < text.length;) {
    if (room == 0)
      addPiece();
    size_t part = text.length - done < room ? text.length - done : room;
    memcpy(next, text.data + done, part);
    next += part;
    room -= part;
    done += part;
  }
}

size_t recordingLength(void) { return (pieces.count * PIECE_SIZE) - room; }

void recordingTruncate(size_t length) {
  while (pieces.count * PIECE_SIZE >= length + PIECE_SIZE)
    free(pieces.data[--pieces.count]);
  room = (pieces.count * PIECE_SIZE) - length;
  next = room > 0 ? pieces.data[pieces.count - 1] + (PIECE_SIZE - room) : NULL;
}

Bytes labTraceGetPiece(uint32_t index) {
  if (index >= pieces.count)
    return (Bytes){0};
  return (Bytes){pieces.data[index], index + 1 < pieces.count ? PIECE_SIZE : PIECE_SIZE - room};
}
