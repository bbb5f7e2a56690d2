// What one op of `arith`, `math` or `ub` gives for constant operands. The value is that of
// upstream's folder, mended where it is wrong. Folders do not say when a result is poison or
// undefined, so this does.

#ifndef MLIR_LAB_CORE_EVALUATION_SCALAR_OPS_H
#define MLIR_LAB_CORE_EVALUATION_SCALAR_OPS_H

#include "capi/Folding.h"
#include "core/evaluation/folder_mends.h"

/// An integer or float attribute, or null for poison.
typedef MlirAttribute Scalar;
#define POISON ((Scalar){NULL})

typedef enum Outcome {
  Evaluated,
  Undefined,
  /// The op is not one that can be evaluated.
  Unsupported,
  /// It has no folder, or none for its type.
  Unanswered,
  /// These few operands have no one result that could be relied on.
  Unspecified,
  TooLong,
} Outcome;

enum { MAX_SCALAR_WIDTH = 128, MAX_SCALAR_OPERANDS = 3, MAX_SCALAR_RESULTS = 2 };

static inline bool isScalarType(MlirType type) {
  unsigned width = mlirScalarTypeGetWidth(type);
  return width > 0 && width <= MAX_SCALAR_WIDTH;
}

static inline unsigned widthOf(Scalar value) {
  return mlirScalarTypeGetWidth(mlirAttributeGetType(value));
}

/// Reads an integer that is not poison as a signed number.
__int128 signedValueOf(Scalar integer);

typedef struct ScalarOp {
  /// A copy whose operands are block arguments, so that its folder can neither look through them
  /// nor change the user's IR. It is null if the op is not supported.
  MlirOperation standIn;
  unsigned rule;
  FolderMend mend;
  bool noSignedWrap;
  bool noUnsignedWrap;
  unsigned fastMathFlags;
} ScalarOp;

/// The stand-in and its operands go into `scratch`.
ScalarOp scalarOpPrepare(MlirOperation op, MlirBlock scratch);
Outcome scalarOpApply(const ScalarOp *op, const Scalar *operands, Scalar *results);

#endif
