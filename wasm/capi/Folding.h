// Folders, and the bits of scalar constants, which mlir-c lacks.

#ifndef MLIR_LAB_CAPI_FOLDING_H
#define MLIR_LAB_CAPI_FOLDING_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Runs the folder of `op` with one constant for each operand. Returns whether it gave a constant
/// for each result. A folder may change its op in place.
bool mlirOperationFoldToConstants(MlirOperation op, const MlirAttribute *operands,
                                  MlirAttribute *results);

/// Returns the constant that defines `value`, or null.
MlirAttribute mlirValueGetConstant(MlirValue value);

/// Returns whether two ops have the same name, attributes, properties and result types.
bool mlirOperationHasSameHead(MlirOperation first, MlirOperation second);

typedef unsigned __int128 MlirScalarBits;

/// Returns the number of bits in a constant of an integer, index or float type; 0 for another type.
unsigned mlirScalarTypeGetWidth(MlirType type);

/// For scalar types of at most 128 bits. Bits beyond the width are dropped, and read as zero.
MlirAttribute mlirScalarAttrGet(MlirType type, MlirScalarBits bits);
MlirScalarBits mlirScalarAttrGetBits(MlirAttribute attribute);

/// Numbered as the cases of `arith::RoundingMode`.
typedef enum MlirRounding {
  MlirRoundingToNearestEven,
  MlirRoundingDownward,
  MlirRoundingUpward,
  MlirRoundingTowardZero,
  MlirRoundingToNearestAway,
} MlirRounding;

MlirAttribute mlirFloatAttrConvert(MlirAttribute attribute, MlirType type, MlirRounding rounding);

/// These are false for anything but a float.
bool mlirAttributeIsNaN(MlirAttribute attribute);
bool mlirAttributeIsInfinity(MlirAttribute attribute);
bool mlirAttributeIsFloatZero(MlirAttribute attribute);

/// Returns whether `attribute`, which may be null, holds this flag of overflow or of fast math.
bool mlirArithAttrHasFlag(MlirAttribute attribute, MlirStringRef flag);

/// Prints a scalar without its type; a float in decimal, with the digits that tell it from others.
void mlirScalarAttrPrintValue(MlirAttribute attribute, MlirStringCallback callback, void *userData);

#ifdef __cplusplus
}
#endif

#endif
