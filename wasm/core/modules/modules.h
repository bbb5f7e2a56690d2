// The top-level modules that JavaScript owns.

#ifndef MLIR_LAB_CORE_MODULES_MODULES_H
#define MLIR_LAB_CORE_MODULES_MODULES_H

#include "core/ir/navigation.h"

extern Operations liveModules;

/// Parses a module without verifying it or adopting it. Returns null after diagnostics.
MlirOperation parseUnverifiedModule(MlirStringRef source, MlirStringRef sourceName);

/// The same for bytecode, or for text in MLIR 19's spelling whose nesting has been checked.
MlirOperation readModule(MlirStringRef source, MlirStringRef sourceName);

/// Hands `module` to JavaScript if it is not null and no error is pending; destroys it otherwise.
MlirOperation adoptModule(MlirOperation module);
void disposeOfModule(MlirOperation module);

#endif
