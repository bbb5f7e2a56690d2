// Types and attributes. Upstream's accessors cast without checking: each is called only by the
// TypeScript class that a kind name has selected.

#ifndef MLIR_LAB_CORE_EXPORTS_TYPES_AND_ATTRIBUTES_H
#define MLIR_LAB_CORE_EXPORTS_TYPES_AND_ATTRIBUTES_H

#include "core/boundary/types.h"

MlirType labTypeParse(MlirStringRef text);
MlirStringRef labTypePrint(MlirType type);
MlirStringRef mlirTypeGetKindName(MlirType type);

MlirType mlirIndexTypeGet(MlirContext ctx);
MlirType mlirIntegerTypeGet(MlirContext ctx, unsigned bitwidth);
MlirType mlirIntegerTypeSignedGet(MlirContext ctx, unsigned bitwidth);
MlirType mlirIntegerTypeUnsignedGet(MlirContext ctx, unsigned bitwidth);
unsigned mlirIntegerTypeGetWidth(MlirType type);
bool mlirIntegerTypeIsSigned(MlirType type);
bool mlirIntegerTypeIsUnsigned(MlirType type);
bool mlirTypeIsAFloat(MlirType type);
unsigned mlirFloatTypeGetWidth(MlirType type);
MlirType labFunctionTypeGet(TypeList inputs, TypeList results);
TypeList labFunctionTypeGetInputs(MlirType type);
TypeList labFunctionTypeGetResults(MlirType type);

MlirAttribute labAttributeParse(MlirStringRef text);
MlirStringRef labAttributePrint(MlirAttribute attribute);
MlirStringRef mlirAttributeGetKindName(MlirAttribute attribute);
MlirType mlirAttributeGetType(MlirAttribute attribute);

bool mlirAttributeIsABool(MlirAttribute attr);
MlirAttribute mlirIntegerAttrGet(MlirType type, int64_t value);
int64_t mlirIntegerAttrGetValueSInt(MlirAttribute attr);
MlirAttribute mlirFloatAttrDoubleGet(MlirContext ctx, MlirType type, double value);
double mlirFloatAttrGetValueDouble(MlirAttribute attr);
MlirAttribute mlirStringAttrGet(MlirContext ctx, MlirStringRef str);
MlirStringRef mlirStringAttrGetValue(MlirAttribute attr);
MlirAttribute mlirTypeAttrGet(MlirType type);
MlirType mlirTypeAttrGetValue(MlirAttribute attr);
MlirAttribute mlirUnitAttrGet(MlirContext ctx);
MlirAttribute labArrayAttrGet(AttributeList elements);
AttributeList labArrayAttrGetElements(MlirAttribute array);
IdentifierList labDictionaryAttrGetNames(MlirAttribute dictionary);

#endif
