// What upstream's verifier leaves unsaid of an op that is unknown, or ends the wrong region.

#ifndef MLIR_LAB_CORE_VERIFICATION_VERIFIER_ERRORS_H
#define MLIR_LAB_CORE_VERIFICATION_VERIFIER_ERRORS_H

#include "mlir-c/IR.h"

/// May add a note to the error that verifying `root` has just reported.
void explainVerifierError(MlirOperation root);

#endif
