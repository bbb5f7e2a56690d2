// Steps: the units in which the IR changes, is traced, is undone and is blamed on someone.

#ifndef MLIR_LAB_CORE_CHANGES_STEPS_H
#define MLIR_LAB_CORE_CHANGES_STEPS_H

#include "core/ir/navigation.h"
#include "core/patterns/pattern_set.h"

typedef enum StepKind { StepPattern, StepFold, StepDeadOp } StepKind;

/// `pattern` is null unless `kind` is StepPattern.
void stepBegin(StepKind kind, const Pattern *pattern, MlirOperation root);
bool stepHasChanges(void);

/// Returns whether `op` was created by the current step.
bool stepCreated(MlirOperation op);
void stepNoteCreated(MlirOperation op);

/// The ops that the current step has erased, with those that were inside them.
const Operations *stepErasedOperations(void);
void stepNoteErased(MlirOperation op);

/// Notes that the step replaces or erases something at the session's site. If the step turns out
/// to break the IR, `advice` is shown, with `from` and `to` for its %T.
void stepNoteRisk(const char *advice, MlirType from, MlirType to);

/// Keeps the step and returns true, or undoes it if the budget is spent.
bool stepAccept(void);

/// Undoes the step.
void stepDrop(void);

/// Prepares for the steps of the session that has just begun.
void stepsReset(void);

/// Commits the steps so far if the IR verifies, and returns whether it does.
bool stepsCheckpoint(void);

/// The same, once enough steps have been taken to pay for verifying everything.
void stepsCheckpointIfDue(void);

/// Commits the steps, after going back to the last valid IR and naming the step that broke it.
void stepsSettle(void);

/// The same after a trap, which may have come in the middle of a step.
void stepsAbandon(void);

#endif
