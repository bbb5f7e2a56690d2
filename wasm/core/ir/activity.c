#include "core/ir/activity.h"

#include "core/ir/context.h"
#include "core/ir/navigation.h"

static VECTOR(Activity) running;

Activity activityInnermost(void) {
  return running.count > 0 ? running.data[running.count - 1] : (Activity){0};
}

void activityBeginPass(MlirStringRef name, MlirOperation op) {
  PUSH(running,
       (Activity){identifier(name), NULL, mlirOperationGetName(op), placeOf(op), NO_OPERATION});
}

void activityBeginAt(const char *actor, MlirIdentifier name, MlirLocation place) {
  MlirIdentifier pass = activityInnermost().pass;
  PUSH(running, (Activity){pass, actor, name, place, NO_OPERATION});
}

void activityBegin(const char *actor, MlirOperation op) {
  activityBeginAt(actor, mlirOperationGetName(op), mlirOperationGetLocation(op));
}

void activityBeginVerifying(MlirOperation op) {
  activityBegin("the verifier of", op);
  running.data[running.count - 1].verified = op;
}

void activityBeginJavaScript(void) { PUSH(running, (Activity){0}); }

void activityEnd(void) { --running.count; }
