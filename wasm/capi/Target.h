// LLVM's own triples and data layouts, asked about MLIR's types.

#ifndef MLIR_LAB_CAPI_TARGET_H
#define MLIR_LAB_CAPI_TARGET_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The parts of a triple under LLVM's canonical names, which are "unknown" where one is left out.
typedef struct MlirLLVMTriple {
  MlirStringRef architecture;
  MlirStringRef system;
  MlirStringRef environment;
  MlirStringRef objectFormat;
  /// It has a word that may be a system or an environment, and that LLVM does not know.
  bool hasUnknownWord;
  /// It asks for an object format that is not its system's own.
  bool hasForeignFormat;
} MlirLLVMTriple;

MlirLLVMTriple mlirLLVMTripleParse(MlirStringRef text);

/// Remembers each answer that it has given.
typedef struct MlirLLVMDataLayout {
  void *ptr;
} MlirLLVMDataLayout;

/// Returns null for an invalid layout string, and gives the callback LLVM's reason.
MlirLLVMDataLayout mlirLLVMDataLayoutParse(MlirStringRef text, MlirStringCallback onError,
                                           void *userData);
void mlirLLVMDataLayoutDestroy(MlirLLVMDataLayout layout);

unsigned mlirLLVMDataLayoutGetPointerWidth(MlirLLVMDataLayout layout);

/// In bytes. The type must translate to a type of LLVM IR that has a fixed size.
uint64_t mlirLLVMDataLayoutGetAllocSize(MlirLLVMDataLayout layout, MlirType type);
uint64_t mlirLLVMDataLayoutGetABIAlignment(MlirLLVMDataLayout layout, MlirType type);
uint64_t mlirLLVMDataLayoutGetFieldOffset(MlirLLVMDataLayout layout, MlirType structType,
                                          unsigned field);

#ifdef __cplusplus
}
#endif

#endif
