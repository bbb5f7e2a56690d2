// Standing in for mlir-opt and mlir-pdll. These work only in the full engine.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_TOOLS_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_TOOLS_H

#include "core/boundary/types.h"

void labToolSetPrinterFlag(MlirStringRef name, MlirStringRef value);

/// Returns "did you mean ...?" if some of `flags` are near to `name`, or else nothing.
MlirStringRef labToolSuggestFlags(MlirStringRef name, IdentifierList flags);

/// Each chunk is its name and its text.
Json labToolSplit(MlirStringRef source, MlirStringRef sourceName, MlirStringRef marker);

/// From now on upstream itself prints its diagnostics about the input and its passes, on standard
/// error; or, if it `verifies`, holds them to the comments in `source`. This is called once.
void labToolHandleDiagnostics(MlirStringRef source, MlirStringRef sourceName, bool verifies,
                              bool printsOperations);

/// Hands upstream a diagnostic that JavaScript has taken. `severity` is a MlirDiagnosticSeverity.
void labToolEmit(MlirLocation location, int32_t severity, MlirStringRef message);

/// Returns whether the diagnostics were those expected.
bool labToolVerifyDiagnostics(void);

/// Unlike `labModuleParse`, this takes only what MLIR 19 takes. Bytecode must be known to be
/// sound.
MlirOperation labToolParse(MlirStringRef source, MlirStringRef sourceName, bool implicitModule,
                           bool readsReproducer);
MlirOperation labToolReadBytecode(Bytes bytecode, MlirStringRef sourceName, bool implicitModule,
                                  bool readsReproducer);

/// The next pipeline runs as in mlir-opt with these flags. The lists of passes have commas.
void labToolPreparePasses(bool verifyEach, bool dumpPassPipeline, bool passStatistics,
                          bool statisticsAsList);
void labToolPrepareDumps(MlirIdentifier before, MlirIdentifier after, bool beforeAll, bool afterAll,
                         bool afterChange, bool afterFailure, bool moduleScope, bool asTree);

/// The files of the tree of dumps. Each is its path and its text.
Json labToolGetDumps(void);

Bytes labToolPrint(MlirOperation op);

/// `version` is empty for the latest.
Bytes labToolWriteBytecode(MlirOperation op, SizeList version, bool elidesResources);

/// For PDLL that `labPDLLCompile` has taken.
MlirStringRef labToolCompilePDLL(MlirStringRef source, MlirStringRef sourceName);

#endif
