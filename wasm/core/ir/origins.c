#include "core/ir/origins.h"

#include "core/boundary/diagnostics.h"
#include "core/ir/navigation.h"
#include "core/support/map.h"
#include "llvm/origin_hooks.h"

/// A custom parser can add ops that are not written, such as a terminator or a short body.
enum { MOST_UNWRITTEN_OPS = 32 };

static Map origins;

void setOrigin(const void *opOrArgument, MlirLocation place) {
  mapSet(&origins, pointerKey(opOrArgument), (uintptr_t)place.ptr);
}

void mlirHookParsedAt(const void *opOrArgument, MlirLocation place) {
  setOrigin(opOrArgument, place);
}

void forgetOrigin(const void *opOrArgument) {
  if (origins.count > 0)
    mapRemove(&origins, pointerKey(opOrArgument));
}

static MlirLocation recordedOrigin(const void *opOrArgument) {
  return (MlirLocation){(void *)(uintptr_t)mapGet(&origins, pointerKey(opOrArgument))};
}

MlirLocation originOfOperation(MlirOperation op) {
  MlirLocation recorded = recordedOrigin(op.ptr);
  return recorded.ptr ? recorded : placeOf(op);
}

MlirLocation originOfValue(MlirValue value) {
  MlirOperation op = definingOperation(value);
  MlirLocation recorded = recordedOrigin(op.ptr ? op.ptr : value.ptr);
  return recorded.ptr ? recorded : mlirValueGetLocation(value);
}

static MlirOperation firstOperationFrom(MlirBlock block) {
  while (block.ptr && !mlirBlockGetFirstOperation(block).ptr)
    block = mlirBlockGetNextInRegion(block);
  return block.ptr ? mlirBlockGetFirstOperation(block) : NO_OPERATION;
}

/// Returns the first op in the regions of `op` that come after `passed`, which may be null.
static MlirOperation firstOperationIn(MlirOperation op, MlirRegion passed) {
  FOR_REGIONS (region, op) {
    MlirOperation first = firstOperationFrom(mlirRegionGetFirstBlock(region));
    if (first.ptr && !passed.ptr)
      return first;
    if (region.ptr == passed.ptr)
      passed.ptr = NULL;
  }
  return NO_OPERATION;
}

static MlirOperation nextInText(MlirOperation op) {
  MlirOperation next = firstOperationIn(op, (MlirRegion){NULL});
  for (; !next.ptr && mlirOperationGetBlock(op).ptr; op = mlirOperationGetParentOperation(op)) {
    MlirBlock block = mlirOperationGetBlock(op);
    next = mlirOperationGetNextInBlock(op);
    if (!next.ptr)
      next = firstOperationFrom(mlirBlockGetNextInRegion(block));
    if (!next.ptr)
      next = firstOperationIn(mlirBlockGetParentOperation(block), mlirBlockGetParentRegion(block));
  }
  return next;
}

typedef struct Position {
  MlirStringRef file;
  unsigned line;
  unsigned column;
} Position;

static Position positionOf(MlirOperation op) {
  Position at = {0};
  MlirLocation origin = originOfOperation(op);
  if (origin.ptr)
    mlirLocationFindFileLineCol(origin, &at.file, &at.line, &at.column);
  return at;
}

MlirLocation originOfNeighbour(MlirOperation op) {
  Position own = positionOf(op);
  for (int i = 0; i < MOST_UNWRITTEN_OPS; ++i) {
    op = nextInText(op);
    if (!op.ptr)
      break;
    Position next = positionOf(op);
    if (next.file.data != own.file.data || next.line > own.line)
      break;
    if (next.line == own.line && next.column > own.column)
      return originOfOperation(op);
  }
  return NO_LOCATION;
}
