// Steps: the units in which the IR changes, is traced, is undone and is blamed on someone.

#ifndef MLIR_LAB_CORE_CHANGES_STEPS_H
#define MLIR_LAB_CORE_CHANGES_STEPS_H

#include "core/changes/backend.h"
#include "core/ir/navigation.h"
#include "mlir-c/Rewrite.h"

typedef enum StepKind { StepPattern, StepFold, StepDeadOp } StepKind;

typedef struct Step {
  StepKind kind;
  /// Alive, if only in the graveyard, until the step is committed.
  MlirOperation root;
  /// Those of the pattern. Where one is null, the root's stands in.
  MlirIdentifier name;
  MlirLocation place;
  int benefit;

  /// Where the step is most likely to have broken the IR, and how.
  MlirLocation site;
  const char *advice;
  MlirType from;
  MlirType to;
  size_t journalStart;
  size_t listenerStart;
} Step;

/// A series of steps inside one op. It lives in the frame of whoever begins it.
typedef struct Rewrite {
  MlirOperation root;
  /// The op, around `root` or `root` itself, that the rewrite must leave valid.
  MlirOperation scope;
  /// The greedy driver's rewriter, which must hear of changes; null for other drivers.
  MlirRewriterBase worklist;
  /// True in a pattern's rewrite, unless a constraint is running.
  bool isWritable;

  Step step;
  /// What `step` has created; and what it has erased, with all that was inside.
  Operations created;
  Operations erased;

  VECTOR(Step) uncommitted;
  size_t stepsWhenFoundInvalid;
  size_t stepsPerCheckpoint;
  size_t journalAfterLastStep;
  const Backend *outerBackend;
  struct Rewrite *outer;
} Rewrite;

/// The innermost, or null.
extern Rewrite *rewrite;

/// Returns true if a rewrite may begin on `root` and the IR is valid, and reports otherwise.
bool checkMayRewrite(MlirOperation root);

void rewriteBegin(Rewrite *inner, MlirOperation root);
void rewriteEnd(void);

/// Only the fields of `step` down to its benefit are read.
void stepBegin(Step step);
bool stepHasChanges(void);

/// Notes that the step replaces or erases something at the present site. If the step turns out
/// to break the IR, `advice` is shown, with `from` and `to` for its %T.
void stepNoteRisk(const char *advice, MlirType from, MlirType to);

/// Keeps the step and returns true, or undoes it if the budget is spent.
bool stepAccept(void);

/// Undoes the step.
void stepDrop(void);

/// Commits the steps so far if the IR verifies, and returns whether it does.
bool stepsCheckpoint(void);

/// The same, once enough steps have been taken to pay for verifying everything.
void stepsCheckpointIfDue(void);

/// Commits the steps, after going back to the last valid IR and naming the step that broke it.
void stepsSettle(void);

/// Commits the one step of a rewrite in the midst of upstream's pass, or undoes and names it.
/// Unless `verifiesRoot`, only the ops that it touched are verified. Returns whether it stays.
bool stepSettleAlone(bool verifiesRoot);

/// Settles the steps after a trap, which may have come in the middle of a step.
void stepsAbandon(void);

#endif
