// C's mathematical functions, for the ops and the calls that name them.

#ifndef MLIR_LAB_CORE_MACHINE_LIBM_H
#define MLIR_LAB_CORE_MACHINE_LIBM_H

#include "mlir-c/Support.h"

typedef struct MathFunction {
  const char *name;
  /// One of them is null.
  double (*ofOne)(double);
  double (*ofTwo)(double, double);
  /// Its last bits depend on the C library.
  bool isApproximate;
} MathFunction;

/// Takes the name of a function on doubles, or of an op, as in "sin" and "llvm.intr.sin". Returns
/// null for any other.
const MathFunction *mathFunctionNamed(MlirStringRef name);

/// The same for the name of a function on doubles or on floats, as in "sinf".
const MathFunction *mathFunctionCalled(MlirStringRef name, bool *isOnFloats);

#endif
