// One parse of a module's text: where upstream's parser got to, and what it passed over.

#ifndef MLIR_LAB_CORE_SYNTAX_READING_H
#define MLIR_LAB_CORE_SYNTAX_READING_H

#include "core/syntax/respelling.h"

/// An op, or a region if it has no name. The pointers are into the text that is parsed.
typedef struct Construct {
  MlirStringRef name;
  const char *start;
  const char *end;
} Construct;

typedef struct DroppedProperty {
  MlirIdentifier operation;
  MlirIdentifier name;
  const char *at;
} DroppedProperty;

typedef struct Reading {
  MlirStringRef source;
  MlirStringRef sourceName;
  /// Zeroed until the source has been respelled.
  Respelling respelling;
  VECTOR(const char *) lineStarts;

  /// What the parser is in, outermost first. An error leaves it as it was.
  VECTOR(Construct) open;
  Construct lastClosed;
  /// The token that did not fit, if that was the error, and the one before it.
  const char *stuckAt;
  MlirStringRef stuckAfter;
  VECTOR(DroppedProperty) droppedProperties;
  struct Reading *outer;
} Reading;

MlirStringRef textToParse(const Reading *reading);

/// In between, the parser reports to `reading`.
void beginReading(Reading *reading);
void endReading(Reading *reading);
void freeReading(Reading *reading);

/// Returns the place in the source for a place in the text that is parsed.
const char *sourceOf(const Reading *reading, const char *parsed);

/// These take a place in the source.
unsigned lineOf(Reading *reading, const char *at);
MlirLocation locationOf(Reading *reading, const char *at);

#endif
