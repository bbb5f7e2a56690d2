// The values that ODS's predicates and builders work on.

#ifndef MLIR_LAB_CORE_EXPRESSIONS_DATA_H
#define MLIR_LAB_CORE_EXPRESSIONS_DATA_H

#include "core/definitions/definitions.h"

typedef enum DatumKind {
  /// A null pointer, or what comes of a cast that would fail.
  DatumNull,
  /// It depends on C++ that has no hook.
  DatumUnknown,
  DatumInteger,
  DatumFloat,
  DatumString,
  DatumList,
  DatumType,
  DatumAttribute,
  DatumValue,
  DatumOperation,
  DatumRegion,
} DatumKind;

// NOLINTNEXTLINE(bugprone-tagged-union-member-count): `ptr` is any of those after it
typedef struct Datum {
  DatumKind kind;
  /// Of an integer that comes from an attribute, and so is sign-extended; otherwise 0.
  unsigned width;
  union {
    int64_t integer;
    double real;
    MlirStringRef string;
    LIST(struct Datum) list;
    const void *ptr;
    MlirType type;
    MlirAttribute attribute;
    MlirValue value;
    MlirOperation op;
    MlirRegion region;
  };
} Datum;

#define NULL_DATUM ((Datum){.kind = DatumNull})
#define UNKNOWN_DATUM ((Datum){.kind = DatumUnknown})

static inline Datum integerDatum(int64_t integer) {
  return (Datum){.kind = DatumInteger, .integer = integer};
}
static inline Datum pointerDatum(DatumKind kind, const void *ptr) {
  return ptr ? (Datum){.kind = kind, .ptr = ptr} : NULL_DATUM;
}
static inline Datum typeDatum(MlirType type) { return pointerDatum(DatumType, type.ptr); }
static inline Datum valueDatum(MlirValue value) { return pointerDatum(DatumValue, value.ptr); }
static inline Datum opDatum(MlirOperation op) { return pointerDatum(DatumOperation, op.ptr); }
Datum attributeDatum(MlirAttribute attribute);

/// Lists last until the outermost `dataEnd`.
void dataBegin(void);
void dataEnd(void);
Datum listDatum(size_t count, Datum **elements);

/// The elements of a list, an array attribute or a dense array; otherwise null.
Datum elementsOf(Datum datum);

/// What C++ gets for a number, a string, a type or an array in an attribute.
Datum contentOf(MlirAttribute attribute);

/// The other way, for a field of this syntax. Returns null if the datum does not fit.
MlirAttribute storedAs(const Syntax *syntax, Datum datum);

bool isTrue(Datum datum);
bool dataAreEqual(Datum first, Datum second);

Datum datumFromPDL(MlirPDLValue value);

/// Its `ptr` is null if the datum is not of that kind. A range lasts as a list does.
MlirPDLValue datumToPDL(Datum datum, MlirPDLValueKind kind);

#endif
