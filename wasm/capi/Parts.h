// Making a type or attribute anew from other parts. Upstream's AttrTypeReplacer does that
// unchecked, and does not look into dynamic types and attributes.

#ifndef MLIR_LAB_CAPI_PARTS_H
#define MLIR_LAB_CAPI_PARTS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Calls `callback` with each immediate part of `type`; a type among them comes as a type
/// attribute.
void mlirTypeForEachPart(MlirType type, void (*callback)(MlirAttribute, void *), void *userData);

/// `parts` stand for those that the type has, or for the parameters of the attribute. The type must
/// be no identified struct. These return null after a diagnostic at `location`.
MlirType mlirTypeWithPartsChecked(MlirLocation location, MlirType type, const MlirAttribute *parts);
MlirAttribute mlirDynamicAttrWithParametersChecked(MlirLocation location, MlirAttribute attribute,
                                                   const MlirAttribute *parts);

/// Gives an integer, a float, or dense elements of them another type of the same kind and shape.
/// Floats are rounded. Returns null for anything else, and if an integer does not fit.
MlirAttribute mlirAttributeConvertNumbers(MlirAttribute attribute, MlirType type);

/// Returns null if `op` is registered, or has no properties.
MlirAttribute mlirUnregisteredOperationGetProperties(MlirOperation op);
void mlirUnregisteredOperationSetProperties(MlirOperation op, MlirAttribute properties);

#ifdef __cplusplus
}
#endif

#endif
