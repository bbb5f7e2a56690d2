#include "core/changes/backend.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/access.h"
#include "core/changes/journal.h"
#include "core/ir/navigation.h"

static void commit(void) {
  if (!accessIsReadOnly())
    journalCommit();
}

/// Outside a rewrite, each call from JavaScript is final, and may leave the IR invalid.
static const Backend directBackend = {.callEnded = commit};

const Backend *backend = &directBackend;

const Backend *backendSwitch(const Backend *inner) {
  const Backend *outer = backend;
  backend = inner;
  return outer;
}

bool checkNoRewriteRuns(const char *action) {
  return checkNotReadOnly(action) &&
         (!backend->work ||
          reportError(CODE("context-busy"), NO_LOCATION,
                      "cannot %s while %s; do it before or after", action, backend->work));
}

bool checkContextMayChange(const char *action) {
  return checkNoRewriteRuns(action) && checkNoPassRunsIn(NO_OPERATION, action);
}
