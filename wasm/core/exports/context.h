// The context, its modules and its diagnostics.

#ifndef MLIR_LAB_CORE_EXPORTS_CONTEXT_H
#define MLIR_LAB_CORE_EXPORTS_CONTEXT_H

#include "core/boundary/types.h"

void labContextCreate(bool allowUnregisteredDialects);
void labContextLoadDialect(MlirStringRef name);
IdentifierList labContextGetDialectNames(void);
IdentifierList labContextGetOperationNames(void);
bool mlirContextGetAllowUnregisteredDialects(MlirContext context);
MlirIdentifier mlirIdentifierGet(MlirContext context, MlirStringRef str);
MlirStringRef mlirIdentifierStr(MlirIdentifier ident);

/// Bit 0 of the word there says that there are diagnostics to take, bit 1 that one is an error.
uintptr_t labDiagnosticsFlagAddress(void);
Json labDiagnosticsTake(void);

bool labHandleIsLive(uint32_t handle);

/// For a handle to a value that has just been returned.
bool labHandleIsResult(uint32_t handle);

MlirOperation labModuleParse(MlirStringRef source, MlirStringRef sourceName);
MlirOperation labModuleCreate(MlirLocation location);
void labModuleDestroy(MlirOperation module);
void labLoadIRDL(MlirOperation module);

/// A pipeline is `elements` nested under the op `anchor`. Running it returns whether it converged.
MlirStringRef labPipelinePrint(MlirStringRef anchor, MlirStringRef elements);
bool labPipelineRun(MlirStringRef anchor, MlirStringRef elements, MlirOperation op);

#endif
