// MLIR's calls to the models that are written in JavaScript.

#ifndef MLIR_LAB_CORE_DIALECTS_MODEL_CALLS_H
#define MLIR_LAB_CORE_DIALECTS_MODEL_CALLS_H

#include "capi/Interfaces.h"

/// Their `model` is a Model.
extern const MlirModelCallbacks modelCallbacks;

/// Joins the verifier of a user's op that has an inference model. Other ops are closed to that.
bool verifyResultTypes(void *model, MlirOperation op);

#endif
