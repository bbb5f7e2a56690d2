// Running a function in the small engine, which can do that only for arithmetic on scalars.

#ifndef MLIR_LAB_CORE_EVALUATION_SCALAR_EXECUTION_H
#define MLIR_LAB_CORE_EVALUATION_SCALAR_EXECUTION_H

#include "core/boundary/types.h"
#include "core/evaluation/evaluator.h"
#include "core/syntax/engine_facts.h"

/// Follows the reason why something is not evaluated.
#define NEEDS_MACHINE "; more can be run in the full engine: " HOW_TO_GET_THE_FULL_ENGINE

/// Returns null if all are scalars.
MlirType firstTypeThatIsNoScalar(MlirType functionType);

/// For a function of scalars. Returns false after an error.
bool readScalarArguments(MlirOperation function, IdentifierList literals, Scalars *arguments);

/// As `executeProgram`.
void executeScalars(MlirOperation function, IdentifierList arguments, uint64_t maxSteps,
                    Text *json);

#endif
