// The trace of steps: the listener of the checked rewriter, and of drivers, where upstream changes
// the IR. While no trace is being taken, every function here returns at once.

#ifndef MLIR_LAB_CORE_TRACE_TRACE_H
#define MLIR_LAB_CORE_TRACE_TRACE_H

#include "core/boundary/types.h"
#include "core/changes/listener.h"
#include "core/trace/nodes.h"
#include "core/trace/tape.h"

/// A trace that is started is active unless it is paused.
bool traceIsStarted(void);
bool traceIsActive(void);

/// While paused, the trace only notes what is freed: all that happens is part of the current step.
/// Returns whether it was paused before.
bool traceSetPaused(bool paused);

/// A step that begins and does not end leaves nothing in the trace. A `kind` is a literal.
void traceBeginStep(MlirOperation root);
void traceEndStep(const char *kind, MlirIdentifier name, int benefit);
void traceEndStepIfChanged(const char *kind, MlirIdentifier name);

/// Begins a step whose changes have been made. It lists what has been freed since the last step.
void traceBeginStepAfterwards(MlirOperation root);

/// End a step that has undone, or that sums up, all from `firstStep` on, which is an earlier count
/// of the steps.
void traceEndRollback(MlirIdentifier name, size_t firstStep);
void traceEndPass(MlirIdentifier name, size_t firstStep);
size_t traceCountSteps(void);

/// The steps from now on are inside this pass; or if it is null, inside none.
void traceSetPass(MlirIdentifier name);

/// For the step of a pattern: its place, its bindings, its calls, and the patterns that lost.
Tape *traceMatchOfStep(void);

/// `op` is about to leave its place; it has come to a new one; it has changed in place.
void traceNoteLeaving(MlirOperation op);
void traceNoteArrival(MlirOperation op);
void traceNoteModified(MlirOperation op);

void traceNoteReplaced(MlirOperation op, ValueList values);
void traceNoteNodeReplaced(NodeId op, ValueList values);

/// How many ops, blocks and block arguments have been freed so far.
size_t traceCountFreed(void);

/// Anything in `op` may have changed; the trace looks at all of it.
void traceNoteUnknownChanges(MlirOperation op);

/// The object is being freed.
void traceForgetOperation(MlirOperation op);
void traceForget(const void *blockOrArgument);

/// Cuts the trace back to an earlier length, as its later steps were undone. None may follow, but
/// inside a pass, where the steps stay and a rollback is added.
size_t traceLength(void);
void traceTruncate(size_t length);

#endif
