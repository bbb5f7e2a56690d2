// The passes in a trace, and the steps inside them. Each pass ends with a step of its own. If
// passes are opened, the drivers that it starts have made theirs before that.

#ifndef MLIR_LAB_CORE_WATCHING_PASS_STEPS_H
#define MLIR_LAB_CORE_WATCHING_PASS_STEPS_H

#include "core/boundary/types.h"

/// Around every pass, also one that another pass runs. Without a trace they return at once.
void watchPassBegins(MlirStringRef name, MlirOperation op);
void watchPassEnded(bool succeeded);

/// A pass starts a driver inside `root`, which may be null for anywhere. Returns whether that is
/// watched, and must then be ended. One that a pattern starts is not: it is part of that step.
bool watchDriverBegins(MlirOperation root);
void watchDriverEnded(void);

/// Around a driver of the user's patterns, which makes its steps itself. Those do not nest.
void watchOwnDriverBegins(MlirOperation root);
void watchOwnDriverEnded(void);

/// Whether the watched driver makes steps; and the pass, if its declines are wanted, or else null.
bool watchMakesSteps(void);
MlirIdentifier watchExplainedPass(void);

/// The rest does nothing unless the watched driver makes steps. A step may begin and not end.
void innerStepBegin(MlirOperation root);
void innerStepNoteReplaced(MlirOperation op, ValueList values);
void innerStepEnd(const char *kind, MlirIdentifier name);
void innerStepEndIfChanged(const char *kind, MlirIdentifier name);
void innerStepEndPattern(MlirIdentifier name, int benefit);

/// The steps since `firstStep`, which were around `root`, have been undone.
void innerStepsRolledBack(MlirOperation root, MlirIdentifier name, size_t firstStep);

/// The step that has begun was ended by a pattern of the user's.
void innerStepWasOwn(void);

#endif
