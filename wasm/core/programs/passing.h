// Datums into the machine and out of it. Whatever returns false has ended the run.

#ifndef MLIR_LAB_CORE_PROGRAMS_PASSING_H
#define MLIR_LAB_CORE_PROGRAMS_PASSING_H

#include "core/machine/views.h"

typedef enum Passing {
  /// As its cells, even if it is a tensor.
  PassValue,
  PassDescriptor,
  PassPointer,
} Passing;

/// How a buffer is laid into memory.
typedef struct Placement {
  /// A memref type gives the layout. Any other has the rows follow each other.
  MlirType type;
  /// Dynamic strides and offsets leave gaps.
  bool isPadded;
  BlockKind kind;
} Placement;

/// Appends what the machine gets for it. A datum without cells gives uninitialised memory.
bool giveDatum(Machine *machine, const Datum *datum, Passing passing, Placement placement,
               Cells *cells, View *view);

/// What is left to take: cells, and their forms.
typedef struct Cursor {
  const Cell *cells;
  const Form *const *leaves;
} Cursor;

/// The caller frees the datum's cells, also after a failure.
bool takeDatum(Machine *machine, Cursor *cursor, MlirType type, Passing passing, Datum *datum,
               View *view);

/// The rows of a view follow each other from `address` on.
View contiguousView(const Datum *datum, uint64_t address);

/// Gives a datum, which has been started, the shape and the elements of the view.
bool readBuffer(Machine *machine, const View *view, Datum *datum);
bool writeBuffer(Machine *machine, const View *view, const Datum *datum);

/// Starts a datum, or ends the run.
bool startDatumIn(Machine *machine, Datum *datum, MlirType type);

#endif
