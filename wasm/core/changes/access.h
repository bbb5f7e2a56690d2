// What JavaScript may do while upstream, which holds raw pointers, waits for a pass or an interface
// model. step_backend.c has the rules for patterns.

#ifndef MLIR_LAB_CORE_CHANGES_ACCESS_H
#define MLIR_LAB_CORE_CHANGES_ACCESS_H

#include "mlir-c/IR.h"

typedef struct Access {
  /// Names what is running ("an interface model") if it may change nothing; otherwise null.
  const char *reader;
  /// The op on which a pass is running. Of its module, the pass may change only this op.
  MlirOperation passRoot;
  struct Access *outer;
} Access;

/// The rules of `access` hold until the matching `accessEnd`.
void accessBegin(Access *access);
void accessEnd(const Access *access);

bool accessIsReadOnly(void);
bool isPassRoot(MlirOperation op);

/// Returns the op that must verify after changes inside `op`: its module, or the op of a running
/// pass. A nested pass would otherwise verify the whole module for each function.
MlirOperation validityScopeOf(MlirOperation op);

/// Each of these returns true, or reports that one cannot `action` now.
bool checkNotReadOnly(const char *action);
bool checkAccessInside(MlirOperation owner, const char *action);

/// A null `module` stands for every module.
bool checkNoPassRunsIn(MlirOperation module, const char *action);

#endif
