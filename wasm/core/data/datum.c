#include "core/data/datum.h"

#include "mlir-c/BuiltinTypes.h"

bool isBufferType(MlirType type) {
  return mlirTypeIsATensor(type) || mlirTypeIsAMemRef(type) || mlirTypeIsAUnrankedMemRef(type);
}

bool datumStart(Datum *datum, MlirType type) {
  *datum = (Datum){.type = type, .isBuffer = isBufferType(type)};
  MlirType element = datum->isBuffer ? mlirShapedTypeGetElementType(type) : type;
  if (datum->isBuffer && mlirShapedTypeHasRank(type))
    datum->rank = mlirShapedTypeGetRank(type);
  datum->element = isBufferType(element) ? NULL : plainFormOf(element);
  if (!datum->element || datum->element->cells > MOST_CELLS_OF_DATUM || datum->rank > MAX_RANK ||
      (datum->isBuffer && datum->element->cells == 0))
    return false;
  for (size_t i = 0; i < datum->rank; ++i)
    datum->shape[i] = mlirShapedTypeGetDimSize(type, (intptr_t)i);
  return true;
}

uint64_t cellsNeededBy(const Datum *datum) {
  uint64_t cells = datum->element->cells;
  // The brackets of an empty buffer take room too.
  uint64_t extent = cells;
  for (size_t i = 0; i < datum->rank; ++i) {
    uint64_t size = datum->shape[i];
    extent = saturatingProduct(extent, size ? size : 1);
    if (extent > MOST_CELLS_OF_DATUM)
      return MOST_CELLS_OF_DATUM + 1;
    cells *= size;
  }
  return cells;
}

bool shapeFits(const Datum *datum, MlirType type) {
  if (!mlirShapedTypeHasRank(type))
    return true;
  bool fits = (size_t)mlirShapedTypeGetRank(type) == datum->rank;
  for (intptr_t i = 0; fits && (size_t)i < datum->rank; ++i)
    fits =
        mlirShapedTypeIsDynamicDim(type, i) || mlirShapedTypeGetDimSize(type, i) == datum->shape[i];
  return fits;
}

Datum datumCopy(const Datum *datum) {
  Datum copy = *datum;
  copy.cells = (Cells){0};
  FOR_EACH (cell, datum->cells)
    PUSH(copy.cells, *cell);
  return copy;
}

void datumsClear(Datums *datums) {
  FOR_EACH (datum, *datums)
    free(datum->cells.data);
  free(datums->data);
  *datums = (Datums){0};
}
