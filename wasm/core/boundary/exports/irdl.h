// Dialects that IRDL defines.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_IRDL_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_IRDL_H

#include "core/boundary/types.h"

void labLoadIRDL(MlirOperation module);

/// Returns whether the text holds ops besides its dialects. Those are parsed, and no more.
bool labLoadIRDLText(MlirStringRef source, MlirStringRef sourceName, bool onFirstUse);

/// Loads the dialects in a program's text, if the program or the text `companions` names one.
void labLoadEmbeddedIRDL(MlirStringRef source, MlirStringRef sourceName, MlirStringRef companions);

/// The ops, types and attributes that were defined since the last call, with their parts' names.
Json labIRDLTakeDefinitions(void);

/// How many operands or results of `op` are in each group. Empty if they do not fit its definition.
IntList labIRDLGetGroupSizes(MlirOperation op, bool ofResults);

#endif
