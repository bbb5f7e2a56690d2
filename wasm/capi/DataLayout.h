// Queries of mlir::DataLayout, which has no C API.

#ifndef MLIR_LAB_CAPI_DATA_LAYOUT_H
#define MLIR_LAB_CAPI_DATA_LAYOUT_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Remembers each answer that it has given.
typedef struct MlirDataLayout {
  void *ptr;
} MlirDataLayout;

/// Returns the layout in force at `scope`, or the default one if that is null. Returns null after
/// diagnostics if a specification around `scope` is invalid.
MlirDataLayout mlirDataLayoutCreate(MlirOperation scope);
void mlirDataLayoutDestroy(MlirDataLayout layout);

bool mlirTypeImplementsDataLayoutInterface(MlirType type);

/// In bytes. These abort on a type that has no layout.
uint64_t mlirDataLayoutGetTypeSize(MlirDataLayout layout, MlirType type);
uint64_t mlirDataLayoutGetTypeABIAlignment(MlirDataLayout layout, MlirType type);

#ifdef __cplusplus
}
#endif

#endif
