#include "core/evaluation/approximation.h"

#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

/// In units in the last place. Each of two libraries may be off by two.
enum { LARGEST_NUDGE = 4 };

bool isApproximate(MlirOperation op) {
  static const char *const exact[] = {"math.absf",  "math.ceil",      "math.copysign",
                                      "math.floor", "math.fma",       "math.round",
                                      "math.sqrt",  "math.roundeven", "math.trunc"};
  for (size_t i = 0; i < sizeof exact / sizeof *exact; ++i)
    if (isNamed(op, exact[i]))
      return false;
  return stringStartsWith(nameOf(op), "math.") &&
         mlirTypeIsAFloat(mlirValueGetType(mlirOperationGetResult(op, 0)));
}

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 32U);
}

uint64_t hashOfCall(MlirOperation op, const Scalar *operands) {
  // Addresses would make a verdict depend on what else the context holds.
  uint64_t hash = 0;
  MlirStringRef name = nameOf(op);
  for (size_t i = 0; i < name.length; ++i)
    hash = mix(hash, (unsigned char)name.data[i]);
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i)
    hash = mix(mix(hash, widthOf(operands[i])), (uint64_t)mlirScalarAttrGetBits(operands[i]));
  return hash;
}

static MlirScalarBits signBitOf(Scalar number) {
  return (MlirScalarBits)1 << (widthOf(number) - 1);
}

/// The first trials move all results alike, and the rest each in its own way.
static int unitsToNudge(uint64_t call, unsigned trial) {
  if (trial <= 2 * LARGEST_NUDGE)
    return trial <= LARGEST_NUDGE ? (int)trial : LARGEST_NUDGE - (int)trial;
  return (int)(mix(mix(call, trial), 0) % ((2 * LARGEST_NUDGE) + 1)) - LARGEST_NUDGE;
}

static bool isZeroOrInfinity(Scalar number) {
  return mlirAttributeIsFloatZero(number) || mlirAttributeIsInfinity(number);
}

Scalar nudge(MlirOperation op, const Scalar *operands, Scalar result, unsigned trial) {
  // Such results of such operands are prescribed, not computed.
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i)
    if (isZeroOrInfinity(result) && isZeroOrInfinity(operands[i]))
      return result;
  MlirScalarBits bits = mlirScalarAttrGetBits(result);
  __int128 magnitude =
      (__int128)(bits & ~signBitOf(result)) + unitsToNudge(hashOfCall(op, operands), trial);
  Scalar nudged = mlirScalarAttrGet(mlirAttributeGetType(result),
                                    (bits & signBitOf(result)) | (MlirScalarBits)magnitude);
  bool isNumber = magnitude >= 0 && !mlirAttributeIsNaN(result) && !mlirAttributeIsNaN(nudged);
  return isNumber ? nudged : result;
}

/// Orders the values of one type, with -0 just below 0.
static __int128 rankOf(Scalar value) {
  MlirScalarBits bits = mlirScalarAttrGetBits(value);
  if (!mlirAttributeIsAFloat(value))
    return signedValueOf(value);
  return bits & signBitOf(value) ? -1 - (__int128)(bits ^ signBitOf(value)) : (__int128)bits;
}

void spreadAdd(Spread *spread, Scalar value) {
  if (!value.ptr) {
    spread->hasPoison = true;
  } else if (mlirAttributeIsNaN(value)) {
    spread->hasNaN = true;
  } else {
    __int128 rank = rankOf(value);
    spread->least = spread->hasNumber && spread->least < rank ? spread->least : rank;
    spread->greatest = spread->hasNumber && spread->greatest > rank ? spread->greatest : rank;
    spread->hasNumber = true;
  }
}

bool spreadsMeet(const Spread *expected, const Spread *actual) {
  return expected->hasPoison || (expected->hasNaN && actual->hasNaN) ||
         (expected->hasNumber && actual->hasNumber && expected->least <= actual->greatest &&
          actual->least <= expected->greatest);
}
