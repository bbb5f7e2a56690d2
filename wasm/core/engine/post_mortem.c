// What an engine can still tell after a trap. Its frames never resume, and nothing else is called.

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/steps.h"
#include "core/conversion/conversion.h"
#include "core/drivers/passes.h"
#include "core/ir/activity.h"
#include "core/ir/navigation.h"
#include "core/ir/validity.h"

static MlirWalkResult verifyAlone(MlirOperation op, void *userData) {
  (void)userData;
  activityBeginVerifying(op);
  bool isValid = mlirOperationVerifyInvariants(op);
  activityEnd();
  return isValid ? MlirWalkResultAdvance : MlirWalkResultInterrupt;
}

void labPostMortemRetrace(void) {
  MlirOperation verified = activityInnermost().verified;
  if (verified.ptr)
    mlirOperationWalk(verified, verifyAlone, NULL, MlirWalkPreOrder);
}

Json labPostMortemFindCulprit(void) {
  Activity last = activityInnermost();
  if (!last.pass.ptr && !last.actor)
    return stringRef("null");

  Text name = {0};
  if (last.actor)
    textFormat(&name, "%s '%S'%s", last.actor, mlirIdentifierStr(last.opName),
               last.pass.ptr ? ", in " : "");
  if (last.pass.ptr)
    textFormat(&name, "pass '%S'", mlirIdentifierStr(last.pass));
  if (!last.actor)
    textFormat(&name, ", on this '%S'", mlirIdentifierStr(last.opName));
  Text *json = resultText();
  textFormat(json, "{\"name\":%j,\"at\":%l}", textRef(&name), last.location);
  free(name.data);
  return textRef(json);
}

static MlirOperation salvageRewrite(void) {
  if (!rewrite)
    return NO_OPERATION;
  if (conversion)
    return mlirBackupMakeClone(conversion->before);
  stepsAbandon();
  return topOf(rewrite->root);
}

MlirStringRef labPostMortemPrintValidIR(void) {
  // What the stopped work had reported would make these calls fail.
  diagnosticsSuspend();
  forgetValidity();
  MlirOperation top = passesSalvage();
  top = top.ptr ? top : salvageRewrite();
  MlirStringRef text =
      top.ptr && verifiesQuietly(top, NULL) ? labOperationPrint(top, 0, -1, -1) : stringRef("");
  diagnosticsSuspend();
  return text;
}
