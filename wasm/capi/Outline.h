// Printing one op without its surroundings or its insides. See the hooks in llvm/hooks.h.

#ifndef MLIR_LAB_CAPI_OUTLINE_H
#define MLIR_LAB_CAPI_OUTLINE_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirOutlinePrinter {
  void *ptr;
} MlirOutlinePrinter;

MlirOutlinePrinter mlirOutlinePrinterCreate(MlirContext context);
void mlirOutlinePrinterDestroy(MlirOutlinePrinter printer);

/// Prints `op`, which must verify unless `generic` is set. The text lasts until the next call.
MlirStringRef mlirOutlinePrinterPrint(MlirOutlinePrinter printer, MlirOperation op, bool generic);

/// Returns the dialect whose prefix is left out directly inside `op`; it may be empty.
MlirStringRef mlirOperationGetDefaultDialect(MlirOperation op);

/// Calls `callback` with each name that `op`, which must verify, suggests for its results.
void mlirOperationForEachResultName(MlirOperation op, MlirStringCallback callback, void *userData);

/// Each op has room for one number, which starts as 0 and is not cloned.
uint32_t mlirOperationGetTag(MlirOperation op);
void mlirOperationSetTag(MlirOperation op, uint32_t tag);

uint64_t mlirStringRefHash(MlirStringRef text);

#ifdef __cplusplus
}
#endif

#endif
