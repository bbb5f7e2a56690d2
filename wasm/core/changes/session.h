// The rewrite in progress. There is at most one: drivers do not nest.

#ifndef MLIR_LAB_CORE_CHANGES_SESSION_H
#define MLIR_LAB_CORE_CHANGES_SESSION_H

#include "core/boundary/diagnostics.h"
#include "core/ir/navigation.h"
#include "core/patterns/pattern_set.h"
#include "mlir-c/Rewrite.h"

typedef struct Session {
  /// The op whose insides are rewritten; null if no rewrite is in progress.
  MlirOperation root;
  /// The op, around `root` or `root` itself, that the rewrite must leave valid.
  MlirOperation scope;
  PatternSet *patterns;
  /// The rewriter of the greedy driver, whose worklist must hear of changes; null for other
  /// drivers.
  MlirRewriterBase driver;
  /// The op on which patterns are being tried.
  MlirOperation candidate;
  /// The pattern whose rewrite is running; null while the IR is read-only to JavaScript.
  const Pattern *pattern;
  /// The place in that pattern which is running; null while JavaScript runs.
  MlirLocation site;
  /// If set, no other pattern is applied, and its step is undone.
  const Pattern *onTrial;
} Session;

extern Session session;

/// Starts a session on valid IR, or reports why it cannot.
bool sessionBegin(MlirOperation root, PatternSet *patterns);
void sessionEnd(void);

/// Returns true if no rewrite is in progress. Otherwise reports that one cannot `action` now.
bool refuseDuringRewrite(const char *action);

/// Reports a refused change, as "cannot ..." in the format of textFormat, and returns false.
/// In a PDL rewrite the error names the pattern and stands at its site; otherwise at `about`.
bool refuseChange(DiagnosticCode code, MlirOperation about, const char *format, ...);

#endif
