#include "core/machine/views.h"

#include "core/ir/context.h"
#include "core/machine/access.h"
#include "mlir-c/BuiltinTypes.h"

bool readView(Machine *machine, const Cell *descriptor, const Form *index, size_t rank,
              View *view) {
  for (size_t i = 1; i < cellsOfDescriptor(rank); ++i)
    if (!expectValue(machine, &descriptor[i], "a memref's descriptor holds"))
      return false;
  *view = (View){descriptor[0].low, descriptor[1].low, signedOf(index, descriptor[2].bits),
                 .rank = rank};
  for (size_t i = 0; i < rank; ++i) {
    view->sizes[i] = signedOf(index, descriptor[3 + i].bits);
    view->strides[i] = signedOf(index, descriptor[3 + rank + i].bits);
    if (view->sizes[i] < 0)
      return endRun(machine, EndedUndefined, CODE("undefined-behaviour"),
                    "a memref has the negative size %D", view->sizes[i]);
  }
  return true;
}

bool loadView(Machine *machine, uint64_t address, uint64_t rank, View *view) {
  if (rank > MAX_RANK)
    return endRun(machine, EndedUnsupported, CODE("cannot-run"),
                  "a memref has the rank %D, and at most %d is supported", rank, MAX_RANK);
  Cell descriptor[3 + (2 * MAX_RANK)];
  const Form *form = descriptorFormOf(&machine->image->forms, rank);
  return loadValue(machine, address, form, descriptor) &&
         readView(machine, descriptor, leafAt(form, 2), rank, view);
}

bool loadUnrankedView(Machine *machine, uint64_t address, View *view) {
  MlirType type = mlirUnrankedMemRefTypeGet(mlirIndexTypeGet(theContext), (MlirAttribute){NULL});
  Cell pair[2];
  const char *use = "a memref's descriptor holds";
  return loadValue(machine, address, formOf(&machine->image->forms, type), pair) &&
         expectValue(machine, &pair[0], use) && expectValue(machine, &pair[1], use) &&
         loadView(machine, pair[1].low, pair[0].low, view);
}

bool haveSameShape(const View *first, const View *second) {
  return first->rank == second->rank &&
         memcmp(first->sizes, second->sizes, sizeof first->sizes) == 0;
}

void writeView(const View *view, Cells *descriptor) {
  PUSH(*descriptor, (Cell){.bits = view->allocated});
  PUSH(*descriptor, (Cell){.bits = view->aligned});
  PUSH(*descriptor, (Cell){.bits = view->offset});
  for (size_t i = 0; i < 2 * view->rank; ++i)
    PUSH(*descriptor,
         (Cell){.bits = i < view->rank ? view->sizes[i] : view->strides[i - view->rank]});
}

uint64_t countElements(const View *view) {
  uint64_t count = 1;
  for (size_t i = 0; i < view->rank; ++i)
    count = saturatingProduct(count, view->sizes[i]);
  return count;
}

uint64_t addressOfElement(const View *view, uint64_t element, uint64_t elementSize) {
  uint64_t position = view->offset;
  for (size_t i = view->rank; i-- > 0; element /= view->sizes[i])
    position += element % view->sizes[i] * view->strides[i];
  return view->aligned + (position * elementSize);
}
