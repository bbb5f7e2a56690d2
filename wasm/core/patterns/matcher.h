// Goes through upstream's own checks for one pattern and one op, one by one. Upstream's bytecode
// decides what is rewritten; this finds out why not, and what each handle stands for.

#ifndef MLIR_LAB_CORE_PATTERNS_MATCHER_H
#define MLIR_LAB_CORE_PATTERNS_MATCHER_H

#include "capi/Rewrite.h"
#include "core/ir/pdl_values.h"
#include "core/patterns/pattern_set.h"

typedef struct Match Match;

/// Called at a failure that got further than any before it. `check` is the check's index; `loop`
/// is the position of a loop that has no users to try, or -1.
typedef void (*FailureListener)(Match *match, int check, int loop);

struct Match {
  const Pattern *pattern;
  MlirOperation root;
  /// If set, stands in for the operands of the root.
  const ValueList *rootOperands;
  /// If set, the match is known to hold with these ops in its loops, and no constraint is called.
  const MlirPDLValue *loopOps;
  size_t numLoopOps;
  bool isSpeculative;
  FailureListener onFailure;
  void *userData;

  /// By position: the op that a loop is at. By check: the results of a constraint that holds.
  MlirOperation *loops;
  MlirPDLValue **constraintResults;
  size_t openLoops;
  int furthestFailure;
};

/// Runs a match whose first fields are set. Afterwards positions can be read, until `matchEnd`.
bool matchRun(Match *match);
void matchEnd(Match *match);

MlirPDLValue matchValueAt(Match *match, int position);
MlirPDLValue matchValueOf(Match *match, MlirValue handle);

/// Returns whether `pattern` matches `op`, with `operands`, if set, in place of its own.
bool wouldMatch(const Pattern *pattern, MlirOperation op, const ValueList *operands);

typedef struct Binding {
  /// Null if the handle stands for nothing.
  MlirPDLValue value;
  MlirLocation handleAt;
  /// The op itself, or the one that defines the value; or null.
  MlirOperation op;
} Binding;

/// Returns what one handle of the pattern's plan stands for.
Binding matchBinding(Match *match, int index);

#endif
