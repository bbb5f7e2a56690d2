// IRDL as other releases and tools write it.

#ifndef MLIR_LAB_CORE_IRDL_SPELLINGS_H
#define MLIR_LAB_CORE_IRDL_SPELLINGS_H

#include "mlir-c/IR.h"

/// Puts 19's spelling for what 19's verifier would refuse in a module that has just been parsed.
void respellIRDL(MlirOperation module);

/// The same for what verifies, but would not load or could not be used. `module` is a verified
/// copy.
void respellForLoading(MlirOperation module);

#endif
