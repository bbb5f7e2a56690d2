// Which of upstream's code is running, so that a trap inside it can be laid at its door.

#ifndef MLIR_LAB_CORE_IR_ACTIVITY_H
#define MLIR_LAB_CORE_IR_ACTIVITY_H

#include "mlir-c/IR.h"

/// Upstream may be freeing the op when it traps, so only what outlives that is kept.
typedef struct Activity {
  /// The innermost of upstream's passes, or null.
  MlirIdentifier pass;
  /// What runs on the op, as in "the folder of"; null if that is the pass itself, or nothing.
  const char *actor;
  MlirIdentifier opName;
  MlirLocation location;
  /// The op that is being verified with all inside it, or null.
  MlirOperation verified;
} Activity;

/// Each of these is undone by one `activityEnd`.
void activityBeginPass(MlirStringRef name, MlirOperation op);
void activityBegin(const char *actor, MlirOperation op);
void activityBeginAt(const char *actor, MlirIdentifier name, MlirLocation place);
void activityBeginVerifying(MlirOperation op);
void activityBeginJavaScript(void);
void activityEnd(void);

/// Has neither a pass nor an actor while JavaScript or the core itself runs.
Activity activityInnermost(void);

#endif
