// The families `printMemref...` and `verifyMemRef...` of MLIR's `libmlir_runner_utils`.

#include "core/machine/foreign.h"

#include "core/ir/context.h"
#include "core/machine/access.h"
#include "core/machine/views.h"
#include "mlir-c/BuiltinTypes.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

enum { UNRANKED = -1, MOST_CELLS_OF_ELEMENT = 16, MOST_DIFFERENCES_PRINTED = 10 };

/// What a function's name says.
typedef struct Variant {
  /// It takes pointers to descriptors.
  bool hasCInterface;
  bool verifies;
  bool printsShapeOnly;
  int rank;
  /// Null if the name is not of these families.
  const char *elementType;
} Variant;

static bool skip(MlirStringRef *name, const char *prefix) {
  bool isThere = stringStartsWith(*name, prefix);
  if (isThere)
    *name = mlirStringRefCreate(name->data + strlen(prefix), name->length - strlen(prefix));
  return isThere;
}

static Variant variantOf(MlirStringRef name) {
  static const char *const elements[][2] = {{"I8", "i8"},
                                            {"I16", "i16"},
                                            {"I32", "i32"},
                                            {"I64", "i64"},
                                            {"Ind", "ui64"},
                                            {"F16", "f16"},
                                            {"BF16", "bf16"},
                                            {"F32", "f32"},
                                            {"F64", "f64"},
                                            {"C32", "complex<f32>"},
                                            {"C64", "complex<f64>"},
                                            {"Vector4x4xf32", "vector<4x4xf32>"}};
  Variant variant = {.hasCInterface = skip(&name, "_mlir_ciface_"), .rank = UNRANKED};
  variant.verifies = skip(&name, "verifyMemRef");
  if (!variant.verifies && !skip(&name, "printMemref"))
    return variant;
  variant.printsShapeOnly = skip(&name, "Shape");
  if (name.length > 2 && isdigit(name.data[0]) && name.data[1] == 'd') {
    variant.rank = name.data[0] - '0';
    name = mlirStringRefCreate(name.data + 2, name.length - 2);
  }
  if (stringStartsWith(name, "Vector"))
    variant.rank = 2;
  for (size_t i = 0; i < sizeof elements / sizeof *elements; ++i)
    if (stringIs(name, elements[i][0]) && (variant.rank == UNRANKED || variant.hasCInterface))
      variant.elementType = elements[i][1];
  return variant;
}

static bool takeView(Machine *machine, const ForeignCall *call, Variant variant, size_t position,
                     View *view) {
  if (!variant.hasCInterface)
    return loadView(machine, call->arguments[(2 * position) + 1].low,
                    call->arguments[2 * position].low, view);
  uint64_t address = call->arguments[position].low;
  return variant.rank == UNRANKED ? loadUnrankedView(machine, address, view)
                                  : loadView(machine, address, variant.rank, view);
}

typedef struct Printer {
  Machine *machine;
  Text *output;
  const Form *element;
} Printer;

static void print(const Printer *printer, const char *text) {
  printText(printer->machine, printer->output, stringRef(text));
}

static void printList(const Printer *printer, const char *name, const int64_t *list, size_t count) {
  printFormatted(printer->machine, printer->output, " %s = [", name);
  for (size_t i = 0; i < count; ++i)
    printFormatted(printer->machine, printer->output, "%s%" PRId64, i > 0 ? ", " : "", list[i]);
  print(printer, "]");
}

/// Where and how a buffer lies is no part of what a program computes.
static void printHeading(const Printer *printer, const View *view) {
  bool showsLayout = !printer->machine->isCompared;
  if (showsLayout)
    printFormatted(printer->machine, printer->output, "base@ = %#" PRIx64 " ", view->aligned);
  printFormatted(printer->machine, printer->output, "rank = %zu", view->rank);
  if (showsLayout)
    printFormatted(printer->machine, printer->output, " offset = %" PRId64, view->offset);
  printList(printer, "sizes", view->sizes, view->rank);
  if (showsLayout)
    printList(printer, "strides", view->strides, view->rank);
}

/// As C++'s streams print it, an i8 as a character. The spaces in a vector are upstream's.
static void printValue(const Printer *printer, const Form *form, const Cell *cells) {
  if (!isLeaf(form)) {
    print(printer, "(");
    for (uint64_t i = 0; i < form->count; ++i) {
      FormField part = partAt(form, i);
      const char *inMatrix = i + 1 < form->count ? ",   " : ",  ";
      print(printer, i == 0                     ? ""
                     : form->kind == FormStruct ? ","
                     : form->kind == FormVector ? ", "
                                                : inMatrix);
      printValue(printer, part.form, cells + part.firstCell);
    }
    print(printer, ")");
  } else if (!allowPrinting(printer->machine, cells)) {
    return;
  } else if (form->kind == FormFloat) {
    printFloat(printer->machine, printer->output, numberOf(form, cells->bits));
  } else if (form->width == 8) {
    printText(printer->machine, printer->output, mlirStringRefCreate((const char *)&cells->low, 1));
  } else {
    printFormatted(printer->machine, printer->output,
                   mlirIntegerTypeIsUnsigned(form->type) ? "%" PRIu64 : "%" PRId64,
                   (uint64_t)signedOf(form, cells->bits));
  }
}

static void printRows(const Printer *printer, const View *view, size_t dimension, uint64_t offset) {
  Machine *machine = printer->machine;
  if (dimension == view->rank) {
    Cell cells[MOST_CELLS_OF_ELEMENT];
    if (loadValue(machine, view->aligned + (offset * printer->element->size), printer->element,
                  cells))
      printValue(printer, printer->element, cells);
    return;
  }
  print(printer, "[");
  for (int64_t i = 0; i < view->sizes[dimension] && !hasEnded(machine); ++i) {
    if (i > 0)
      printFormatted(machine, printer->output, ", %s%*s", dimension + 1 < view->rank ? "\n" : "",
                     (int)dimension + 1, "");
    printRows(printer, view, dimension + 1, offset + (i * view->strides[dimension]));
  }
  print(printer, "]");
}

static Printer printerFor(Machine *machine, Variant variant, Text *output) {
  MlirType element = mlirTypeParseGet(theContext, stringRef(variant.elementType));
  return (Printer){machine, output, formOf(&machine->image->forms, element)};
}

static void runPrint(Machine *machine, const ForeignCall *call) {
  Variant variant = variantOf(call->callee->name);
  Printer printer = printerFor(machine, variant, &machine->printed);
  View view;
  if (!takeView(machine, call, variant, 0, &view))
    return;
  print(&printer, variant.rank == UNRANKED ? "Unranked Memref " : "Memref ");
  printHeading(&printer, &view);
  if (!variant.printsShapeOnly) {
    print(&printer, view.rank == 0 ? " data = \n[" : " data = \n");
    printRows(&printer, &view, 0, view.offset);
    print(&printer, view.rank == 0 ? "]" : "");
  }
  print(&printer, "\n");
}

static bool areClose(const Form *element, const Cell *actual, const Cell *expected) {
  const Form *leaf = leafAt(element, 0);
  bool areSame = true;
  for (uint64_t i = 0; i < element->cells; ++i) {
    if (leaf->kind != FormFloat || leaf->width == 16) {
      areSame &= actual[i].bits == expected[i].bits;
      continue;
    }
    double given = numberOf(leaf, actual[i].bits);
    double wanted = numberOf(leaf, expected[i].bits);
    double tolerance = leaf->width == 32 ? 1e-6 : 1e-12;
    areSame &= isLeaf(element)
                   ? isfinite(wanted) && fabs(given - wanted) <= tolerance * fabs(wanted)
                   : given == wanted;
  }
  return areSame;
}

/// Gives the number of elements that differ, or -1 for different layouts.
static void runVerify(Machine *machine, const ForeignCall *call) {
  Variant variant = variantOf(call->callee->name);
  Printer printer = printerFor(machine, variant, &machine->printedToStderr);
  const Form *element = printer.element;
  View views[2];
  if (!takeView(machine, call, variant, 0, &views[0]) ||
      !takeView(machine, call, variant, 1, &views[1]))
    return;
  if (views[0].rank > 0 &&
      (!haveSameShape(&views[0], &views[1]) || views[0].offset != views[1].offset ||
       memcmp(views[0].strides, views[1].strides, sizeof views[0].strides) != 0)) {
    printHeading(&printer, &views[0]);
    printHeading(&printer, &views[1]);
    call->results->bits = -1;
    return;
  }
  for (uint64_t i = 0, count = countElements(views); i < count && takeSteps(machine, 4); ++i) {
    Cell cells[2][MOST_CELLS_OF_ELEMENT];
    uint64_t offset = addressOfElement(views, i, element->size) - views[0].aligned;
    for (int side = 0; side < 2; ++side)
      if (!loadValue(machine, views[side].aligned + offset, element, cells[side]) ||
          !expectValue(machine, cells[side], "this compares"))
        return;
    if (areClose(element, cells[0], cells[1]) || call->results->low++ >= MOST_DIFFERENCES_PRINTED)
      continue;
    printValue(&printer, element, cells[0]);
    print(&printer, " != ");
    printValue(&printer, element, cells[1]);
    printFormatted(machine, printer.output, " offset = %" PRIu64 "\n", offset / element->size);
  }
}

LibraryFunction memrefFunctionNamed(MlirStringRef name) {
  Variant variant = variantOf(name);
  if (!variant.elementType)
    return (LibraryFunction){0};
  if (variant.verifies)
    return (LibraryFunction){"", variant.hasCInterface ? "ii:i" : "iiii:i", runVerify};
  return (LibraryFunction){"", variant.hasCInterface ? "i:" : "ii:", runPrint};
}
