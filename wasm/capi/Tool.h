// The parts of upstream's tools, mlir-opt and mlir-pdll. Only the full engine defines them.

#ifndef MLIR_LAB_CAPI_TOOL_H
#define MLIR_LAB_CAPI_TOOL_H

#include "mlir-c/Diagnostics.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// In the small engine the address of such a function is null.
#define MLIR_FULL_ENGINE __attribute__((weak))

/// Sets one of the printer's flags, such as "mlir-print-debuginfo", for all later printing.
MLIR_FULL_ENGINE bool mlirToolSetPrinterFlag(MlirStringRef name, MlirStringRef value);

/// Cuts `source` at each `marker`. It warns on standard error of what is nearly one.
MLIR_FULL_ENGINE void
mlirToolSplit(MlirStringRef source, MlirStringRef sourceName, MlirStringRef marker,
              void (*callback)(MlirStringRef name, MlirStringRef text, void *userData),
              void *userData);

/// Reads bytecode, or text that is followed by a NUL, and keeps its external resources for the
/// functions below. An implicit module is not verified. Returns null after diagnostics.
MLIR_FULL_ENGINE MlirOperation mlirToolParse(MlirContext context, MlirStringRef source,
                                             MlirStringRef sourceName, bool implicitModule,
                                             bool readsReproducer);

MLIR_FULL_ENGINE void mlirToolPrint(MlirOperation op, bool isVerified, MlirStringCallback callback,
                                    void *userData);

/// `version` is null for the latest.
MLIR_FULL_ENGINE bool mlirToolWriteBytecode(MlirOperation op, const int64_t *version,
                                            bool elidesResources, MlirStringCallback callback,
                                            void *userData);

/// What mlir-opt's flags of these names say. The two lists are names with commas between them.
typedef struct MlirToolPassFlags {
  bool verifyEach;
  bool dumpPassPipeline;
  MlirStringRef printBefore;
  MlirStringRef printAfter;
  bool printBeforeAll;
  bool printAfterAll;
  bool printAfterChange;
  bool printAfterFailure;
  bool printModuleScope;
} MlirToolPassFlags;

/// Also applies a reproducer that has been read. The IR is printed on standard error.
MLIR_FULL_ENGINE bool mlirToolConfigurePasses(MlirPassManager manager, MlirToolPassFlags flags);

typedef struct MlirToolDiagnostic {
  MlirDiagnosticSeverity severity;
  MlirLocation location;
  MlirStringRef message;
} MlirToolDiagnostic;

/// Holds `diagnostics`, of which the first is no note, to the `expected-error` comments and their
/// like in `source`. Each mismatch goes to `callback`.
MLIR_FULL_ENGINE void mlirToolVerifyDiagnostics(MlirContext context, MlirStringRef source,
                                                MlirStringRef sourceName,
                                                const MlirToolDiagnostic *diagnostics, size_t count,
                                                MlirStringCallback callback, void *userData);

/// `syntaxTree` and `patterns` are what a `MlirPDLLBackend` gets.
MLIR_FULL_ENGINE void mlirToolGeneratePDLLCpp(const void *syntaxTree, MlirOperation patterns,
                                              MlirStringCallback callback, void *userData);

/// Calls `callback` for each op in `patterns` with a literal that mlir-pdll cannot read, as it has
/// only the dialects builtin and pdl.
MLIR_FULL_ENGINE void mlirToolForEachForeignLiteral(MlirOperation patterns,
                                                    void (*callback)(MlirOperation op,
                                                                     MlirStringRef dialect));

#ifdef __cplusplus
}
#endif

#endif
