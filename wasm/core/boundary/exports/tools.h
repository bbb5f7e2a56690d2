// Standing in for mlir-opt and mlir-pdll. These work only in the full engine.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_TOOLS_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_TOOLS_H

#include "core/boundary/types.h"

void labToolSetPrinterFlag(MlirStringRef name, MlirStringRef value);
void labToolPrintOperationOnDiagnostic(bool enable);

/// Each chunk is its name and its text.
Json labToolSplit(MlirStringRef source, MlirStringRef sourceName, MlirStringRef marker);

/// Unlike `labModuleParse`, this takes only what MLIR 19 takes. `explains` lets it reword errors.
/// Bytecode must be known to be sound.
MlirOperation labToolParse(MlirStringRef source, MlirStringRef sourceName, bool implicitModule,
                           bool readsReproducer, bool explains);
MlirOperation labToolReadBytecode(Bytes bytecode, MlirStringRef sourceName, bool implicitModule,
                                  bool readsReproducer);

/// The next pipeline runs as in mlir-opt with these flags. The lists have commas between names.
void labToolPreparePasses(bool verifyEach, bool dumpPassPipeline, MlirIdentifier printBefore,
                          MlirIdentifier printAfter, bool printBeforeAll, bool printAfterAll,
                          bool printAfterChange, bool printAfterFailure, bool printModuleScope);

Bytes labToolPrint(MlirOperation op);

/// `version` is empty for the latest.
Bytes labToolWriteBytecode(MlirOperation op, SizeList version, bool elidesResources);

/// Returns what does not match the expectations in `source`. `severities` are MlirDiagnosticSeverity.
MlirStringRef labToolVerifyDiagnostics(MlirStringRef source, MlirStringRef sourceName,
                                       IntList severities, LocationList locations,
                                       IdentifierList messages);

/// For PDLL that `labPDLLCompile` has taken.
MlirStringRef labToolCompilePDLL(MlirStringRef source, MlirStringRef sourceName);

#endif
