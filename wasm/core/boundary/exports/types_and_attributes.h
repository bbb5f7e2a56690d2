// Types and attributes. Upstream's accessors cast without checking: each is called only by the
// TypeScript class that a kind name has selected.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_TYPES_AND_ATTRIBUTES_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_TYPES_AND_ATTRIBUTES_H

#include "core/boundary/exports/affine.h"
#include "core/boundary/exports/llvm_types.h"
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
MlirType labComplexTypeGet(MlirType element);
MlirType mlirComplexTypeGetElementType(MlirType type);
MlirType labTupleTypeGet(TypeList types);
TypeList labTupleTypeGetTypes(MlirType type);
MlirType labOpaqueTypeGet(MlirStringRef dialect, MlirStringRef data);
MlirStringRef mlirOpaqueTypeGetDialectNamespace(MlirType type);
MlirStringRef mlirOpaqueTypeGetData(MlirType type);

MlirType mlirShapedTypeGetElementType(MlirType type);
bool mlirShapedTypeHasRank(MlirType type);
SizeList labShapedTypeGetShape(MlirType type);
MlirType labVectorTypeGet(MlirLocation location, SizeList shape, Bytes scalable, MlirType element);
bool mlirVectorTypeIsDimScalable(MlirType type, intptr_t dim);
MlirType labRankedTensorTypeGet(MlirLocation location, SizeList shape, MlirType element,
                                OptionalAttribute encoding);
OptionalAttribute mlirRankedTensorTypeGetEncoding(MlirType type);
MlirType labUnrankedTensorTypeGet(MlirLocation location, MlirType element);
MlirType labMemRefTypeGet(MlirLocation location, SizeList shape, MlirType element,
                          OptionalAttribute layout, OptionalAttribute memorySpace);
MlirAttribute mlirMemRefTypeGetLayout(MlirType type);
MlirAffineMap mlirMemRefTypeGetAffineMap(MlirType type);
OptionalAttribute mlirMemRefTypeGetMemorySpace(MlirType type);
MlirType labUnrankedMemRefTypeGet(MlirLocation location, MlirType element,
                                  OptionalAttribute memorySpace);
OptionalAttribute mlirUnrankedMemrefGetMemorySpace(MlirType type);

/// These two give the offset, then the strides.
SizeList labMemRefTypeGetOffsetAndStrides(MlirType type);
SizeList labStridedLayoutAttrGetOffsetAndStrides(MlirAttribute layout);
MlirAttribute labStridedLayoutAttrGet(int64_t offset, SizeList strides);

MlirAttribute labAttributeParse(MlirStringRef text);
MlirStringRef labAttributePrint(MlirAttribute attribute);
MlirStringRef mlirAttributeGetKindName(MlirAttribute attribute);
MlirType mlirAttributeGetType(MlirAttribute attribute);

bool mlirAttributeIsABool(MlirAttribute attr);
MlirAttribute mlirIntegerAttrGet(MlirType type, int64_t value);
int64_t mlirIntegerAttrGetBits(MlirAttribute attr);
MlirAttribute mlirFloatAttrDoubleGet(MlirContext ctx, MlirType type, double value);
double mlirFloatAttrGetValueDouble(MlirAttribute attr);
MlirAttribute mlirStringAttrGet(MlirContext ctx, MlirStringRef str);
MlirStringRef mlirStringAttrGetValue(MlirAttribute attr);
MlirAttribute labStringAttrGet(Bytes value, MlirType type);
Bytes labStringAttrGetBytes(MlirAttribute string);
MlirAttribute labTypeAttrGet(MlirType type);
MlirType mlirTypeAttrGetValue(MlirAttribute attr);
MlirAttribute mlirUnitAttrGet(MlirContext ctx);
MlirAttribute labArrayAttrGet(AttributeList elements);
AttributeList labArrayAttrGetElements(MlirAttribute array);
MlirAttribute labDictionaryAttrGet(IdentifierList names, AttributeList values);
IdentifierList labDictionaryAttrGetNames(MlirAttribute dictionary);
AttributeList labDictionaryAttrGetValues(MlirAttribute dictionary);
OptionalAttribute mlirDictionaryAttrGetElementByName(MlirAttribute attr, MlirStringRef name);
MlirAttribute labSymbolRefAttrGet(IdentifierList path);
IdentifierList labSymbolRefAttrGetPath(MlirAttribute reference);
MlirAttribute labOpaqueAttrGet(MlirStringRef dialect, MlirStringRef data, MlirType type);
MlirStringRef mlirOpaqueAttrGetDialectNamespace(MlirAttribute attr);
MlirStringRef mlirOpaqueAttrGetData(MlirAttribute attr);

/// Elements cross in bulk, as MLIR stores them. These convert between that and doubles.
Bytes labFloatsEncode(MlirType type, Bytes doubles);
Bytes labFloatsDecode(MlirType type, Bytes stored);
MlirAttribute labDenseElementsAttrGet(MlirType type, Bytes stored);
MlirAttribute labDenseStringElementsAttrGet(MlirType type, IdentifierList strings);
IdentifierList labDenseStringElementsAttrGetStored(MlirAttribute elements);
bool mlirDenseElementsAttrIsSplat(MlirAttribute attr);
MlirAttribute mlirDenseElementsAttrGetSplatValue(MlirAttribute attr);
MlirAttribute labDenseResourceElementsAttrGet(MlirType type, MlirStringRef name, Bytes stored);
MlirAttribute labDenseArrayAttrGet(MlirType element, int64_t count, Bytes stored);
MlirType mlirDenseArrayAttrGetElementType(MlirAttribute array);
intptr_t mlirDenseArrayGetNumElements(MlirAttribute attr);

/// For dense numbers, a dense array, or a dense resource.
Bytes labAttributeGetStored(MlirAttribute attribute);

bool mlirTypeIsADynamic(MlirType type);
bool mlirAttributeIsADynamic(MlirAttribute attribute);
AttributeList labDynamicTypeGetParameters(MlirType type);
AttributeList labDynamicAttrGetParameters(MlirAttribute attribute);

#endif
