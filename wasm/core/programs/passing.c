#include "core/programs/passing.h"

#include "core/machine/access.h"
#include "core/machine/refusals.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

bool startDatumIn(Machine *machine, Datum *datum, MlirType type) {
  if (datumStart(datum, type))
    return true;
  Text reason = {0};
  explainUnfitType(&reason, type);
  endRun(machine, EndedUnsupported, CODE("cannot-run"), "%S", textRef(&reason));
  free(reason.data);
  return false;
}

/// An index has 64 bits in a datum, and the module's width in the machine.
static Cell refit(Cell cell, const Form *from, const Form *to) {
  if (from->width != to->width)
    cell.bits =
        (from->kind == FormInteger ? (Bits)signedOf(from, cell.bits) : cell.bits) & to->mask;
  return cell;
}

static const Form *elementIn(Machine *machine, const Datum *datum) {
  return formOf(&machine->image->forms, datum->element->type);
}

static void refitElement(Cell *cells, const Form *from, const Form *to) {
  for (uint64_t i = 0; i < from->cells; ++i)
    cells[i] = refit(cells[i], leafAt(from, i), leafAt(to, i));
}

bool writeBuffer(Machine *machine, const View *view, const Datum *datum) {
  const Form *element = elementIn(machine, datum);
  Cell *cells = calloc(element->cells + 1, sizeof *cells);
  for (uint64_t i = 0; i * element->cells < datum->cells.count && !hasEnded(machine); ++i) {
    copyCells(cells, datum->cells.data + (i * element->cells), element->cells);
    refitElement(cells, datum->element, element);
    storeValue(machine, addressOfElement(view, i, element->size), element, cells);
  }
  free(cells);
  return !hasEnded(machine);
}

bool readBuffer(Machine *machine, const View *view, Datum *datum) {
  datum->rank = view->rank;
  memcpy(datum->shape, view->sizes, sizeof datum->shape);
  uint64_t count = cellsNeededBy(datum);
  if (count > MOST_CELLS_OF_DATUM)
    return endRun(machine, EndedTooLong, CODE("too-much-memory"),
                  "a value that leaves the program has more than %d numbers", MOST_CELLS_OF_DATUM);
  const Form *element = elementIn(machine, datum);
  RESERVE(datum->cells, count);
  for (uint64_t i = 0; datum->cells.count < count; ++i, datum->cells.count += element->cells) {
    Cell *cells = datum->cells.data + datum->cells.count;
    if (!loadValue(machine, addressOfElement(view, i, element->size), element, cells))
      return false;
    refitElement(cells, element, datum->element);
  }
  return true;
}

View contiguousView(const Datum *datum, uint64_t address) {
  View view = {address, address, 0, .rank = datum->rank};
  int64_t stride = 1;
  for (size_t i = view.rank; i-- > 0; stride *= view.sizes[i]) {
    view.sizes[i] = datum->shape[i];
    view.strides[i] = stride;
  }
  return view;
}

/// The elements from the first to the last, as far as the strides are known.
static int64_t spanOf(const View *view) {
  int64_t span = 1;
  for (size_t i = 0; i < view->rank; ++i)
    span +=
        view->strides[i] > 0 && view->sizes[i] > 0 ? (view->sizes[i] - 1) * view->strides[i] : 0;
  return span;
}

static bool followLayout(View *view, Placement placement) {
  enum { LARGEST_STRIDE = 1U << 30U };
  if (!mlirTypeIsAMemRef(placement.type))
    return true;
  MlirAttribute layout = mlirMemRefTypeGetLayout(placement.type);
  if (mlirAttributeIsAAffineMap(layout) &&
      mlirAffineMapIsIdentity(mlirAffineMapAttrGetValue(layout)))
    return true;
  if (mlirLogicalResultIsFailure(
          mlirMemRefTypeGetStridesAndOffset(placement.type, view->strides, &view->offset)))
    return false;
  if (mlirShapedTypeIsDynamicStrideOrOffset(view->offset))
    view->offset = placement.isPadded;
  bool isSupported = view->offset >= 0 && view->offset < LARGEST_STRIDE;
  for (size_t i = 0; i < view->rank; ++i)
    isSupported &= mlirShapedTypeIsDynamicStrideOrOffset(view->strides[i]) ||
                   (view->strides[i] >= 0 && view->strides[i] < LARGEST_STRIDE);
  for (size_t i = view->rank; isSupported && i-- > 0;)
    if (mlirShapedTypeIsDynamicStrideOrOffset(view->strides[i]))
      view->strides[i] = spanOf(view) + placement.isPadded;
  return isSupported;
}

static bool placeBuffer(Machine *machine, const Datum *datum, Placement placement, View *view) {
  *view = contiguousView(datum, 0);
  if (!followLayout(view, placement))
    return endRun(machine, EndedUnsupported, CODE("cannot-run"),
                  "no argument can be made for %T: its layout has no strides, or negative ones",
                  placement.type);
  uint64_t elements = countElements(view) > 0 ? view->offset + spanOf(view) : 0;
  uint64_t size = saturatingProduct(elements, elementIn(machine, datum)->size);
  const Block *block = allocateAligned(machine, placement.kind, size, 1);
  view->allocated = view->aligned = block ? block->address : 0;
  return block && writeBuffer(machine, view, datum);
}

static bool giveUnranked(Machine *machine, const View *view, BlockKind kind, Cells *cells) {
  const Form *form = descriptorFormOf(&machine->image->forms, view->rank);
  const Block *block = allocate(machine, kind, form->size);
  if (!block)
    return false;
  Cells descriptor = {0};
  writeView(view, &descriptor);
  storeValue(machine, block->address, form, descriptor.data);
  free(descriptor.data);
  PUSH(*cells, (Cell){.low = view->rank});
  PUSH(*cells, (Cell){.low = block->address});
  return true;
}

bool giveDatum(Machine *machine, const Datum *datum, Passing passing, Placement placement,
               Cells *cells, View *view) {
  if (passing == PassValue) {
    FOR_EACH (cell, datum->cells)
      PUSH(*cells, *cell);
    return true;
  }
  if (!placeBuffer(machine, datum, placement, view))
    return false;
  if (passing == PassPointer)
    PUSH(*cells, (Cell){.low = view->aligned});
  else if (!mlirShapedTypeHasRank(placement.type))
    return giveUnranked(machine, view, placement.kind, cells);
  else
    writeView(view, cells);
  return true;
}

static const Cell *advance(Cursor *cursor, size_t count) {
  cursor->leaves += count;
  cursor->cells += count;
  return cursor->cells - count;
}

static bool takeView(Machine *machine, Cursor *cursor, const Datum *datum, Passing passing,
                     View *view) {
  const char *use = "a memref comes from";
  if (passing == PassPointer) {
    *view = contiguousView(datum, cursor->cells->low);
    return expectValue(machine, advance(cursor, 1), use);
  }
  if (!mlirShapedTypeHasRank(datum->type)) {
    const Cell *pair = advance(cursor, 2);
    return expectValue(machine, &pair[0], use) && expectValue(machine, &pair[1], use) &&
           loadView(machine, pair[1].low, pair[0].low, view);
  }
  const Form *index = cursor->leaves[2];
  return readView(machine, advance(cursor, cellsOfDescriptor(datum->rank)), index, datum->rank,
                  view);
}

bool takeDatum(Machine *machine, Cursor *cursor, MlirType type, Passing passing, Datum *datum,
               View *view) {
  if (!startDatumIn(machine, datum, type))
    return false;
  if (passing != PassValue)
    return takeView(machine, cursor, datum, passing, view) && readBuffer(machine, view, datum);
  for (uint64_t i = 0, count = cellsNeededBy(datum); i < count; ++i, advance(cursor, 1))
    PUSH(datum->cells,
         refit(*cursor->cells, *cursor->leaves, leafAt(datum->element, i % datum->element->cells)));
  return true;
}
