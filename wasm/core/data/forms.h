// What the values of a type are made of: a tree whose leaves are numbers and pointers.

#ifndef MLIR_LAB_CORE_DATA_FORMS_H
#define MLIR_LAB_CORE_DATA_FORMS_H

#include "core/support/arena.h"
#include "core/types/target_layout.h"

typedef unsigned __int128 Bits __attribute__((aligned(8)));
typedef __int128 SignedBits;

enum { WIDEST_LEAF = 128, MAX_RANK = 16 };

typedef enum FormKind {
  FormInteger,
  FormPointer,
  FormFloat,
  /// Its lanes lie side by side, bit for bit. A vector of more dimensions is an array of these.
  FormVector,
  FormArray,
  /// Also a complex number, and a memref's descriptor.
  FormStruct,
} FormKind;

typedef struct FormField {
  const struct Form *form;
  uint64_t firstCell;
  uint64_t offset;
} FormField;

typedef struct Form {
  FormKind kind;
  MlirType type;
  /// The type that stands for it in the llvm dialect.
  MlirType lowered;
  /// The number of its leaves.
  uint64_t cells;

  unsigned width;
  Bits mask;

  uint64_t count;
  const struct Form *element;
  FormField *fields;

  /// In bytes, if there is a layout: with padding, and what a store writes.
  uint64_t size;
  uint64_t storeSize;
} Form;

/// It remembers each form that it has made.
typedef struct Forms {
  /// May be null.
  TargetLayout *layout;
  unsigned indexWidth;
  unsigned pointerWidth;
  Map known;
  Arena arena;
} Forms;

/// Returns null for a type whose values cannot be held, such as a tensor or a scalable vector.
const Form *formOf(Forms *forms, MlirType type);
const Form *descriptorFormOf(Forms *forms, size_t rank);
void formsDestroy(Forms *forms);

/// The same for no target in particular: an index and a pointer have 64 bits.
const Form *plainFormOf(MlirType type);

/// A product that does not fit is more than any limit.
static inline uint64_t saturatingProduct(uint64_t first, uint64_t second) {
  return second > 0 && first > INT64_MAX / second ? INT64_MAX : first * second;
}

static inline bool isLeaf(const Form *form) { return form->kind <= FormFloat; }

/// An element or a field. The offset of a vector's lane is rounded down to a byte.
FormField partAt(const Form *form, uint64_t index);
const Form *leafAt(const Form *form, uint64_t cell);

static inline SignedBits signedOf(const Form *leaf, Bits bits) {
  unsigned unused = WIDEST_LEAF - leaf->width;
  return (SignedBits)(bits << unused) >> unused;
}

/// Between the bits of a float and a double, which holds one of up to 64 bits exactly.
double numberOf(const Form *leaf, Bits bits);
Bits bitsOfDouble(const Form *leaf, double number);

#endif
