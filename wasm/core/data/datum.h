// A value apart from any run: an argument, a result, or what a buffer holds.

#ifndef MLIR_LAB_CORE_DATA_DATUM_H
#define MLIR_LAB_CORE_DATA_DATUM_H

#include "core/data/forms.h"

/// Why a value is no particular one.
typedef enum FlawKind { NoFlaw, FlawUninitialised, FlawPoison } FlawKind;

/// A kind, in the low bits of the address of the op where it arose.
typedef uintptr_t Flaw;
enum { FLAW_KIND_BITS = 3 };

static inline Flaw flawAt(MlirOperation op, FlawKind kind) { return (uintptr_t)op.ptr | kind; }

/// One leaf of a value. The bits beyond its width are zero.
typedef struct Cell {
  union {
    Bits bits;
    struct {
      uint64_t low, high;
    };
  };
  Flaw flaw;
} Cell;

typedef VECTOR(Cell) Cells;

enum { MOST_CELLS_OF_DATUM = 1U << 22U };

typedef struct Datum {
  MlirType type;
  /// A tensor, a memref, or what a pointer points to. Anything else is its one element.
  bool isBuffer;
  const Form *element;
  size_t rank;
  int64_t shape[MAX_RANK];
  Cells cells;
  /// The program has freed this buffer, so it has no cells.
  bool isFreed;
} Datum;

typedef VECTOR(Datum) Datums;

bool isBufferType(MlirType type);

/// Starts a datum without cells, whose shape is that of the type, dynamic sizes included. Returns
/// false if values of the type cannot be passed in or out.
bool datumStart(Datum *datum, MlirType type);

/// Returns more than MOST_CELLS_OF_DATUM if a size is dynamic or negative, or there are that many.
uint64_t cellsNeededBy(const Datum *datum);

/// Whether the shape is one that a tensor or memref of this type can have.
bool shapeFits(const Datum *datum, MlirType type);

Datum datumCopy(const Datum *datum);
void datumsClear(Datums *datums);

#endif
