// The arguments and the results of a function, as text.

#ifndef MLIR_LAB_CORE_DATA_ARGUMENTS_H
#define MLIR_LAB_CORE_DATA_ARGUMENTS_H

#include "core/boundary/types.h"
#include "core/data/literals.h"

/// `type` stands for that of the function. Returns false after an error.
bool readArguments(MlirOperation function, MlirType type, IdentifierList literals,
                   Datums *arguments);

/// Appends the JSON fields `results` and `resultTypes`.
void writeResults(Text *json, const Datums *results, MlirType type);

/// Appends a JSON array with the type and the place of each parameter of a function with a body.
void writeParameters(Text *json, MlirOperation function);

#endif
