// The context, its modules and its diagnostics.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_CONTEXT_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_CONTEXT_H

#include "core/boundary/types.h"

void labContextCreate(bool allowUnregisteredDialects);
void labContextLoadDialect(MlirStringRef name);
IdentifierList labContextGetDialectNames(void);
bool mlirContextIsLoadedDialect(MlirContext context, MlirStringRef name);
bool labContextIsRegisteredOperation(MlirStringRef name);
void labContextSetAllowUnregisteredDialects(bool allow);
void labContextCheckMayChange(MlirStringRef action);
IdentifierList labContextGetOperationNames(void);
bool mlirContextGetAllowUnregisteredDialects(MlirContext context);
MlirIdentifier mlirIdentifierGet(MlirContext context, MlirStringRef str);
MlirStringRef mlirIdentifierStr(MlirIdentifier ident);

/// Bit 0 of the word there says that there are diagnostics to take, bit 1 that one is an error.
uintptr_t labDiagnosticsFlagAddress(void);
Json labDiagnosticsTake(void);

/// After a trap in the verifier, which does not say what op it is at: verifies one op after
/// another, so as to trap again at the culprit.
void labPostMortemRetrace(void);

/// After a trap. The culprit is the `name` and the place, `at`, of the code of upstream's that was
/// running, or null. The IR is the last that was valid in the rewrite or the pipeline, or empty.
Json labPostMortemFindCulprit(void);
MlirStringRef labPostMortemPrintValidIR(void);

bool labHandleIsLive(uint32_t handle);

/// For a handle to a value that has just been returned.
bool labHandleIsResult(uint32_t handle);

MlirOperation labModuleParse(MlirStringRef source, MlirStringRef sourceName);
MlirOperation labModuleCreate(MlirLocation location);
void labModuleDestroy(MlirOperation module);

#endif
