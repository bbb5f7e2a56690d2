// Builtin types and attributes: what mlir-c lacks, or offers only unchecked.

#ifndef MLIR_LAB_CAPI_BUILTIN_H
#define MLIR_LAB_CAPI_BUILTIN_H

#include "mlir-c/IR.h"
#include "mlir-c/IntegerSet.h"

#ifdef __cplusplus
extern "C" {
#endif

/// These return null after a diagnostic at `location`.
MlirType mlirComplexTypeGetChecked(MlirLocation location, MlirType element);
MlirType mlirOpaqueTypeGetChecked(MlirLocation location, MlirStringRef dialect, MlirStringRef data);
MlirAttribute mlirOpaqueAttrGetChecked(MlirLocation location, MlirStringRef dialect,
                                       MlirStringRef data, MlirType type);
MlirAttribute mlirStridedLayoutAttrGetChecked(MlirLocation location, int64_t offset,
                                              size_t numStrides, const int64_t *strides);
MlirAttribute mlirDenseArrayAttrGetChecked(MlirLocation location, MlirType element, int64_t count,
                                           MlirStringRef stored);

/// For an integer of up to 64 bits. Each of upstream's getters insists on one signedness.
int64_t mlirIntegerAttrGetBits(MlirAttribute attr);

MlirType mlirDenseArrayAttrGetElementType(MlirAttribute array);

/// Returns the bytes of dense numbers, a dense array or a dense resource. Strings have none.
/// Returns false for a resource whose data is missing.
bool mlirAttributeGetStoredBytes(MlirAttribute attribute, MlirStringRef *stored);

/// Round a double to a float type and write its width / 8 bytes; and read such bytes.
void mlirFloatTypeEncode(MlirType type, double value, uint8_t *stored);
double mlirFloatTypeDecode(MlirType type, const uint8_t *stored);

MlirAttribute mlirIntegerSetAttrGet(MlirIntegerSet set);
MlirIntegerSet mlirIntegerSetAttrGetValue(MlirAttribute attribute);

/// Types and attributes that IRDL defines. Their parameters live as long as the context.
bool mlirTypeIsADynamic(MlirType type);
bool mlirAttributeIsADynamic(MlirAttribute attribute);
const MlirAttribute *mlirDynamicTypeGetParameters(MlirType type, size_t *count);
const MlirAttribute *mlirDynamicAttrGetParameters(MlirAttribute attribute, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
