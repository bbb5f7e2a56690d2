// Running functions, and comparing IR before and after a rewrite. No module is changed.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_CHECKING_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_CHECKING_H

#include "core/boundary/types.h"

/// Those that have a body, also in nested modules.
Json labModuleListFunctions(MlirOperation module);

/// The names of the user's ops, and of unregistered ones, that cannot be run as they are.
IdentifierList labModuleListOpsWithoutMeaning(MlirOperation module);

/// Runs the first function called `entry`. `declarations` is the module as it was before it was
/// rewritten, or the same. Also after an error, `labTakeExecution` gives what came of it.
void labExecute(MlirOperation module, MlirOperation declarations, MlirIdentifier entry,
                IdentifierList literals, double maxSteps, double maxBytes);
Json labTakeExecution(void);

/// Up to names, locations and the order of independent pure ops.
bool labIsSameIR(MlirOperation first, MlirOperation second);

Json labCheckRewrite(MlirOperation before, MlirOperation after, uint32_t seed);

/// Compares the first functions called `name` on one list of arguments. Returns a CaseVerdict.
int32_t labCheckCase(MlirOperation before, MlirOperation after, MlirIdentifier name,
                     IdentifierList literals, bool isPadded);

// These serve the innermost `evaluate` hook, which only the full engine calls.
#pragma weak labEvaluationGetOperands
#pragma weak labEvaluationHandOver
#pragma weak labEvaluationPrint
#pragma weak labEvaluationTrap
#pragma weak labEvaluationRunRegion

Json labEvaluationGetOperands(void);

/// An argument for the next region that is run; or in the end each result, then each memref.
void labEvaluationHandOver(MlirStringRef literal);

/// These give false and null if the run has ended.
bool labEvaluationPrint(MlirStringRef text);
Json labEvaluationRunRegion(uint32_t index);
void labEvaluationTrap(MlirStringRef reason);

#endif
