// What ODS's constraints ask of types, and mlir-c lacks.

#ifndef MLIR_LAB_CAPI_PREDICATES_H
#define MLIR_LAB_CAPI_PREDICATES_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

bool mlirTypeHasValueSemantics(MlirType type);
bool mlirTypeIsAMemRefElementInterface(MlirType type);
bool mlirTypeIsAStridedMemRef(MlirType type);
bool mlirTypeIsLLVMCompatible(MlirType type);

/// Returns null if the two do not broadcast.
MlirType mlirTypeGetBroadcasted(MlirType first, MlirType second);

/// Returns null if `shaped` cannot have such elements.
MlirType mlirShapedTypeWithElementType(MlirType shaped, MlirType element);

#ifdef __cplusplus
}
#endif

#endif
