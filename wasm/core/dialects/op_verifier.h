// Verifying a user's op, in the order and the words of generated code.

#ifndef MLIR_LAB_CORE_DIALECTS_OP_VERIFIER_H
#define MLIR_LAB_CORE_DIALECTS_OP_VERIFIER_H

#include "core/definitions/definitions.h"

bool verifyDefinedOp(const OpDefinition *definition, MlirOperation op);
bool verifyRegionsOfDefinedOp(const OpDefinition *definition, MlirOperation op);

/// Asks a hook that verifies `op`, which gets `extra` too unless that is null. If `isSilent`,
/// upstream words the error.
bool verifyByHook(const Hook *hook, MlirOperation op, const MlirPDLValue *extra, bool isSilent);

#endif
