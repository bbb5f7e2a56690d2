#include "core/syntax/reading.h"

#include "capi/IR.h"
#include "core/ir/context.h"
#include "core/syntax/tokens.h"
#include "mlir-c/BuiltinAttributes.h"
#include "llvm/parser_hooks.h"

/// Null while bytecode, a type or an attribute is parsed.
static Reading *current;

MlirStringRef textToParse(const Reading *reading) {
  return reading->respelling.isChanged ? textRef(&reading->respelling.text) : reading->source;
}

void beginReading(Reading *reading) {
  reading->open.count = 0;
  reading->lastClosed = (Construct){0};
  reading->stuckAt = NULL;
  reading->droppedProperties.count = 0;
  reading->outer = current;
  current = reading;
}

void endReading(Reading *reading) { current = reading->outer; }

void freeReading(Reading *reading) {
  freeRespelling(&reading->respelling);
  free(reading->lineStarts.data);
  free(reading->open.data);
  free(reading->droppedProperties.data);
}

const char *sourceOf(const Reading *reading, const char *parsed) {
  return reading->respelling.isChanged ? originOf(&reading->respelling, parsed) : parsed;
}

unsigned lineOf(Reading *reading, const char *at) {
  if (reading->lineStarts.count == 0) {
    PUSH(reading->lineStarts, reading->source.data);
    for (const char *next = reading->source.data; next < endOf(reading->source); ++next)
      if (*next == '\n')
        PUSH(reading->lineStarts, next + 1);
  }
  size_t index = 0;
  for (size_t count = reading->lineStarts.count; count > 1; count -= count / 2)
    if (reading->lineStarts.data[index + (count / 2)] <= at)
      index += count / 2;
  return index + 1;
}

MlirLocation locationOf(Reading *reading, const char *at) {
  unsigned line = lineOf(reading, at);
  return mlirLocationFileLineColGet(theContext, reading->sourceName, line,
                                    at - reading->lineStarts.data[line - 1] + 1);
}

/// A dialect may start another parser, on a text of its own, from within this one.
static bool isBeingRead(const char *at) {
  return current && at >= textToParse(current).data && at <= endOf(textToParse(current));
}

MlirLocation mlirHookParserLocation(const char *at) {
  if (!current || !current->respelling.isChanged || !isBeingRead(at))
    return (MlirLocation){NULL};
  return locationOf(current, sourceOf(current, at));
}

void mlirHookParserEnters(MlirStringRef name, const char *at) {
  if (current)
    PUSH(current->open, (Construct){name, at, NULL});
}

void mlirHookParserLeaves(const char *end) {
  if (!current || current->open.count == 0)
    return;
  current->lastClosed = current->open.data[--current->open.count];
  current->lastClosed.end = end;
}

void mlirHookParserIsStuck(MlirStringRef previous, const char *at) {
  if (!isBeingRead(at) || current->stuckAt)
    return;
  current->stuckAt = at;
  current->stuckAfter = previous;
}

void mlirHookParserSetProperties(MlirOperation op, MlirAttribute properties) {
  if (!current || !mlirAttributeIsADictionary(properties))
    return;
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(properties); ++i) {
    MlirIdentifier name = mlirDictionaryAttrGetElement(properties, i).name;
    if (!mlirOperationHasProperty(op, mlirIdentifierStr(name)))
      PUSH(current->droppedProperties,
           (DroppedProperty){mlirOperationGetName(op), name,
                             current->open.data[current->open.count - 1].start});
  }
}
