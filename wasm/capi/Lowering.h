// Upstream's patterns that lower its dialects, and the type converter of those that go to llvm.

#ifndef MLIR_LAB_CAPI_LOWERING_H
#define MLIR_LAB_CAPI_LOWERING_H

#include "Conversion.h"
#include "FullEngine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirLowerToLLVMOptions {
  int indexBitwidth;
  bool useBarePtrCallConv;
  bool useAlignedAlloc;
  bool useGenericFunctions;
} MlirLowerToLLVMOptions;

/// The callbacks alone decide what a type becomes; they can ask mlirLLVMConvertType.
typedef struct MlirLLVMTypeConverter {
  void *ptr;
} MlirLLVMTypeConverter;

MLIR_FULL_ONLY MlirLLVMTypeConverter mlirLLVMTypeConverterCreate(
    MlirContext context, MlirLowerToLLVMOptions options, MlirTypeConverterCallbacks callbacks);
MLIR_FULL_ONLY void mlirLLVMTypeConverterDestroy(MlirLLVMTypeConverter converter);

/// Forgets what types have become.
MLIR_FULL_ONLY void mlirLLVMTypeConverterReset(MlirLLVMTypeConverter converter);

/// Returns what upstream's own rules make of `type`, or null. The callbacks convert its parts.
MLIR_FULL_ONLY MlirType mlirLLVMConvertType(MlirType type, MlirLowerToLLVMOptions options,
                                            MlirTypeConverterCallbacks callbacks);

/// Calls upstream's function "populate<name>Patterns". Only those that go to llvm use `converter`.
/// The patterns get a debug label, and only a conversion can apply them.
MLIR_FULL_ONLY void mlirRewritePatternSetPopulate(MlirRewritePatternSet set, MlirStringRef name,
                                                  MlirLLVMTypeConverter converter);

#ifdef __cplusplus
}
#endif

#endif
