// What upstream asks of a user's dialect, and who answers.

#ifndef MLIR_LAB_CORE_DIALECTS_CALLBACKS_H
#define MLIR_LAB_CORE_DIALECTS_CALLBACKS_H

#include "core/definitions/definitions.h"

/// Comes before any dialect is defined. Patterns are the business of a higher layer.
void setUpDefinedDialects(void (*addCanonicalizations)(MlirStringRef dialect,
                                                       MlirRewritePatternSet patterns));

/// The model for effects and speculation is the op's name; for inference, its expression.
extern const MlirModelCallbacks declaredModels;

#endif
