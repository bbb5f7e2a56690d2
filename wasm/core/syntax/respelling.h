// Turns the spellings of later releases into MLIR 19's, and remembers where each byte came from.

#ifndef MLIR_LAB_CORE_SYNTAX_RESPELLING_H
#define MLIR_LAB_CORE_SYNTAX_RESPELLING_H

#include "core/syntax/spellings.h"

/// A stretch of the new text. What was not copied stands, all of it, at its `origin`.
typedef struct Piece {
  size_t start;
  const char *origin;
  bool isCopied;
} Piece;

/// A spelling with a remark that was met at `at`, in an op whose name is at `operation`.
typedef struct Sighting {
  const Spelling *spelling;
  const char *at;
  const char *operation;
} Sighting;

typedef struct Respelling {
  bool isChanged;
  /// A NUL follows it.
  Text text;
  VECTOR(Piece) pieces;
  VECTOR(Sighting) sightings;
} Respelling;

/// Returns whether anything was changed or sighted. `result` starts zeroed.
bool respell(MlirStringRef source, Respelling *result);

/// Returns the place in the source for a place in the new text.
const char *originOf(const Respelling *respelling, const char *at);

void freeRespelling(Respelling *respelling);

#endif
