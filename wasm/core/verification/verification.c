#include "core/verification/verification.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/activity.h"
#include "core/ir/navigation.h"
#include "core/ir/validity.h"
#include "core/verification/verifier_errors.h"

/// An op's verifier trusts the ops around it: `func.return` reads its function's type.
static bool verifyAncestors(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  return !parent.ptr || (verifyAncestors(parent) && mlirOperationVerifyInvariants(parent));
}

bool ensureValid(MlirOperation op) {
  if (isKnownValid(op) || isKnownValid(topOf(op)))
    return true;
  activityBeginVerifying(op);
  DiagnosticCode outer = codeUpstreamAs(CODE("mlir-verifier"));
  bool isValid = verifyAncestors(op) && mlirOperationVerify(op);
  codeUpstreamAs(outer);
  activityEnd();
  if (!isValid && errorIsPending())
    explainVerifierError(op);
  else if (!isValid)
    reportError(CODE("mlir-verifier"), placeOf(op), "%O does not verify", op);
  if (!errorIsPending())
    rememberValid(op);
  return !errorIsPending();
}

void labOperationVerify(MlirOperation op) { ensureValid(op); }
