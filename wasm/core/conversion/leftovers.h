// What is wrong once every op is legal: values whose makers and users disagree about their type,
// and ops that do not verify.

#ifndef MLIR_LAB_CORE_CONVERSION_LEFTOVERS_H
#define MLIR_LAB_CORE_CONVERSION_LEFTOVERS_H

#include "llvm/conversion_hooks.h"

/// Reports a value that is still used, and that nothing can stand in for.
void reportLeftover(MlirConversionFailure failure, MlirValue value);

/// Upstream follows a chain of casts without end.
bool checkCastsAreAcyclic(void);

/// Reports that `op`, which may be null, is invalid, and names whoever made it so.
void reportInvalid(MlirOperation op, MlirLocation place, MlirStringRef message);

/// The same, where an old operand is known not to be the cause.
void reportMadeInvalid(MlirOperation op, MlirLocation place, MlirStringRef message);

/// Add to the report a cast, or the one that `consumer` would need. That op may be null.
void addCastToReport(MlirOperation cast);
void addRetypedToReport(MlirValue taken, MlirValue given, MlirOperation consumer);

/// After the driver has made its changes final: verifies the IR, and adds its casts to the report.
bool checkConverted(void);

#endif
