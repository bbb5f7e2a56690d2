// The parts of upstream's tools, mlir-opt and mlir-pdll. Only the full engine defines them.

#ifndef MLIR_LAB_CAPI_TOOL_H
#define MLIR_LAB_CAPI_TOOL_H

#include "FullEngine.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Gets a file's name and its text.
typedef void (*MlirFileCallback)(MlirStringRef name, MlirStringRef text, void *userData);

/// Sets one of the printer's flags, such as "mlir-print-debuginfo", for all later printing.
MLIR_FULL_ONLY bool mlirToolSetPrinterFlag(MlirStringRef name, MlirStringRef value);

/// Cuts `source` at each `marker`. It warns on standard error of what is nearly one.
MLIR_FULL_ONLY void mlirToolSplit(MlirStringRef source, MlirStringRef sourceName,
                                  MlirStringRef marker, MlirFileCallback callback, void *userData);

/// Attaches a handler that prints each diagnostic on standard error. If it `verifies`, it prints
/// only those that the `expected-error` comments and their like in `source` do not foretell.
MLIR_FULL_ONLY void mlirToolAttachHandler(MlirContext context, MlirStringRef source,
                                          MlirStringRef sourceName, bool verifies);

MLIR_FULL_ONLY void mlirToolEmit(MlirLocation location, MlirDiagnosticSeverity severity,
                                 MlirStringRef message);

/// Returns whether a handler that verifies has seen all that it expected, and nothing else.
MLIR_FULL_ONLY bool mlirToolVerifyDiagnostics(void);

/// Reads bytecode, or text that is followed by a NUL, and keeps its external resources for the
/// functions below. An implicit module is not verified. Returns null after diagnostics.
MLIR_FULL_ONLY MlirOperation mlirToolParse(MlirContext context, MlirStringRef source,
                                           MlirStringRef sourceName, bool implicitModule,
                                           bool readsReproducer);

MLIR_FULL_ONLY void mlirToolPrint(MlirOperation op, bool isVerified, MlirStringCallback callback,
                                  void *userData);

/// `version` is null for the latest.
MLIR_FULL_ONLY bool mlirToolWriteBytecode(MlirOperation op, const int64_t *version,
                                          bool elidesResources, MlirStringCallback callback,
                                          void *userData);

/// What mlir-opt's flags of these names say. The two lists are names with commas between them.
typedef struct MlirToolPassFlags {
  bool verifyEach;
  bool dumpPassPipeline;
  bool passStatistics;
  bool statisticsAsList;
  MlirStringRef printBefore;
  MlirStringRef printAfter;
  bool printBeforeAll;
  bool printAfterAll;
  bool printAfterChange;
  bool printAfterFailure;
  bool printModuleScope;
  /// If it is not null, it gets each dump as the file of `--mlir-print-ir-tree-dir`.
  MlirFileCallback printToTree;
  void *userData;
} MlirToolPassFlags;

/// Also applies a reproducer that has been read. The IR is printed on standard error.
MLIR_FULL_ONLY bool mlirToolConfigurePasses(MlirPassManager manager, MlirToolPassFlags flags);

/// `syntaxTree` and `patterns` are what a `MlirPDLLBackend` gets.
MLIR_FULL_ONLY void mlirToolGeneratePDLLCpp(const void *syntaxTree, MlirOperation patterns,
                                            MlirStringCallback callback, void *userData);

/// Calls `callback` for each op in `patterns` with a literal that mlir-pdll cannot read, as it has
/// only the dialects builtin and pdl.
MLIR_FULL_ONLY void mlirToolForEachForeignLiteral(MlirOperation patterns,
                                                  void (*callback)(MlirOperation op,
                                                                   MlirStringRef dialect));

#ifdef __cplusplus
}
#endif

#endif
