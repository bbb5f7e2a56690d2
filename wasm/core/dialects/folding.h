// The fold hook of a user's op, and the hooks that build one op for upstream.

#ifndef MLIR_LAB_CORE_DIALECTS_FOLDING_H
#define MLIR_LAB_CORE_DIALECTS_FOLDING_H

#include "core/definitions/definitions.h"

/// These fit MlirDefinedCallbacks.
bool foldDefinedOp(void *definition, MlirOperation op, const MlirAttribute *constants,
                   MlirFoldResult *results);
MlirOperation materializeConstant(MlirStringRef dialect, MlirAttribute value, MlirType type,
                                  MlirLocation location);
MlirOperation materializeConversion(MlirStringRef dialect, MlirValue input, MlirType type,
                                    MlirLocation location);

/// Calls `hook` with the op and the constant of each operand.
HostAnswer callWithConstants(HookCall *call, MlirOperation op, const MlirAttribute *constants);

/// Returns whether this is the first time that it is asked for this dialect and `topic`.
bool isFirstWarning(MlirStringRef dialect, const char *topic);

#endif
