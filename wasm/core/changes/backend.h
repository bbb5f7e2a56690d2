// The checked rewriter makes each change through the journal. A backend adds rules of its own,
// hears of the change, and decides when it is final.

#ifndef MLIR_LAB_CORE_CHANGES_BACKEND_H
#define MLIR_LAB_CORE_CHANGES_BACKEND_H

#include "core/boundary/types.h"

/// For a backend that keeps a log of its own, and puts off replacing and erasing until its end.
/// Nothing then goes to the graveyard. Each function makes its change, or refuses.
typedef struct Deferral {
  /// Null `values` erase the op.
  bool (*replace)(MlirOperation op, const ValueList *values);
  void (*eraseBlock)(MlirBlock block);
  void (*inlineBlock)(MlirBlock source, MlirBlock block, MlirOperation before, ValueList values);
  /// Whether `op` is only waiting to be erased.
  bool (*hasReplaced)(MlirOperation op);
} Deferral;

typedef struct Backend {
  /// What is going on, to complete "cannot ... while". Null if each change is final at once.
  const char *work;
  const Deferral *deferral;

  /// Each returns true, or refuses. `action` and `verb` complete "cannot ...".
  bool (*checkMayChangeInside)(MlirOperation owner, const char *action);
  bool (*checkMayModify)(MlirOperation op);
  bool (*checkMayRemove)(MlirOperation op, const char *verb);
  bool (*checkMayRedirect)(MlirValue from);
  bool (*checkMayRetype)(MlirValue value);
  bool (*checkOutcome)(MlirOperation op, const char *verb);

  /// `value` is about to be given to an op, or to take the place of another.
  void (*handedOver)(MlirValue value);
  /// `op` has been put where it is: it is new, or it was moved.
  void (*created)(MlirOperation op);
  void (*arrived)(MlirOperation op);
  /// `op` is about to be moved, or to be erased with all inside it.
  void (*moving)(MlirOperation op);
  void (*burying)(MlirOperation op);
  /// `op` is about to lose its operands, as it or an op around it is being erased.
  void (*erasing)(MlirOperation op);
  /// `op` has been erased with all inside it.
  void (*buried)(MlirOperation op);
  /// `user` is about to use `to` in place of `from`.
  void (*redirecting)(MlirOperation user, MlirValue from, MlirValue to);
  /// `op` has changed in place, in a way that `mayBreak` it.
  void (*modified)(MlirOperation op, bool mayBreak);
  /// `block` is new, or has come from `from`, where it stood before `wasBefore`.
  void (*blockArrived)(MlirBlock block, MlirRegion from, MlirBlock wasBefore);
  void (*blocksChanged)(MlirOperation owner);
  /// A call from JavaScript has made all its changes.
  void (*callEnded)(void);
} Backend;

/// The innermost. Any of its functions may be null.
extern const Backend *backend;

#define BACKEND_HEARS(event, ...) (backend->event ? backend->event(__VA_ARGS__) : (void)0)
#define BACKEND_ALLOWS(check, ...) (!backend->check || backend->check(__VA_ARGS__))

/// Makes `inner` the backend, and returns the one to put back afterwards.
const Backend *backendSwitch(const Backend *inner);

/// Each returns true, or reports that one cannot `action` now: while changes may still be undone,
/// or for the context, also while a pass runs.
bool checkNoRewriteRuns(const char *action);
bool checkContextMayChange(const char *action);

#endif
