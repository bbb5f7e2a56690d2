#include "core/trace/tables.h"

#include "capi/IR.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/support/map.h"
#include "core/trace/recording.h"

typedef struct Table {
  VECTOR(const void *) entries;
  Map numbers;
} Table;

static Table names;
static Map literals;
static Table patternPlaces;
static NodeIds operations;

static uint32_t enter(Table *table, const void *entry) {
  uint32_t number = entry ? mapGet(&table->numbers, pointerKey(entry)) : 0;
  if (number || !entry)
    return number;
  PUSH(table->entries, entry);
  mapSet(&table->numbers, pointerKey(entry), table->entries.count);
  return table->entries.count;
}

uint32_t tableName(MlirIdentifier name) { return enter(&names, name.ptr); }
uint32_t tablePatternPlace(MlirLocation place) { return enter(&patternPlaces, place.ptr); }

uint32_t tableLiteral(const char *name) {
  if (!mapGet(&literals, pointerKey(name)))
    mapSet(&literals, pointerKey(name), tableName(identifier(stringRef(name))));
  return mapGet(&literals, pointerKey(name));
}

uint32_t tableOperation(NodeId op) {
  if (op && !nodeAt(op)->isInTable) {
    nodeAt(op)->isInTable = true;
    PUSH(operations, op);
  }
  return op;
}

static void recordPlace(MlirLocation place) {
  static MlirIdentifier lastFile;
  MlirStringRef file;
  unsigned line = 0;
  unsigned column = 0;
  bool isKnown = place.ptr && mlirLocationFindFileLineCol(place, &file, &line, &column);
  if (isKnown && (!lastFile.ptr || mlirIdentifierStr(lastFile).data != file.data))
    lastFile = identifier(file);
  recordNumber(isKnown ? tableName(lastFile) : 0);
  recordNumber(line);
  recordNumber(column);
}

static void recordOperation(NodeId id) {
  const Node *op = nodeAt(id);
  bool standsElsewhere =
      op->origin.ptr && (op->origin.ptr != op->location.ptr || op->neighbour.ptr);
  recordNumber(id);
  recordNumber(tableName(op->opName));
  recordPlace(op->location);
  recordNumber(standsElsewhere);
  if (standsElsewhere) {
    recordPlace(op->origin);
    recordPlace(op->neighbour);
  }
}

IntList labTraceRecordTables(void) {
  resultListBegin();
  resultListAddNumber((int32_t)recordingLength());
  recordNumber(operations.count);
  FOR_EACH (id, operations)
    recordOperation(*id);
  recordNumber(patternPlaces.entries.count);
  FOR_EACH (place, patternPlaces.entries)
    recordPlace((MlirLocation){*place});
  // Last, as the other tables have added names.
  resultListAddNumber((int32_t)recordingLength());
  recordNumber(names.entries.count);
  FOR_EACH (name, names.entries)
    recordText(mlirIdentifierStr((MlirIdentifier){*name}));
  return RESULT_LIST(IntList);
}

void tablesClear(void) {
  names.entries.count = patternPlaces.entries.count = operations.count = 0;
  mapClear(&names.numbers);
  mapClear(&literals);
  mapClear(&patternPlaces.numbers);
}
