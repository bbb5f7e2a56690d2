// Diagnostics, from upstream and from the core, collected as JSON until JavaScript takes them.

#ifndef MLIR_LAB_CORE_BOUNDARY_DIAGNOSTICS_H
#define MLIR_LAB_CORE_BOUNDARY_DIAGNOSTICS_H

#include "core/support/text.h"

#define NO_LOCATION ((MlirLocation){NULL})

void diagnosticsAttach(MlirContext context);

/// The formats are those of textFormat. `reportError` returns false, for `return reportError(...)`.
bool reportError(MlirLocation location, const char *format, ...);
void reportWarning(MlirLocation location, const char *format, ...);

/// Adds a note to the diagnostic before it.
void reportNote(MlirLocation location, const char *format, ...);

/// Whether an error has been reported that JavaScript has not taken.
bool errorIsPending(void);
MlirLocation placeOfLastError(void);

/// Forgets what is pending, for work that is done again between a suspend and its resume.
void diagnosticsDiscard(void);

/// The first error of a stretch of work whose diagnostics are held back.
typedef struct Finding {
  bool found;
  Text message;
  MlirLocation location;
  struct Finding *outer;
} Finding;

/// Until the matching `endFinding`, no diagnostic is reported, and `finding` gets the first error.
void beginFinding(Finding *finding);
void endFinding(Finding *finding);

typedef struct SuspendedDiagnostics {
  Text pending;
  uint32_t flags;
  Finding *finding;
} SuspendedDiagnostics;

/// In between, no finding is active and nothing earlier is pending, so that JavaScript can call the
/// core in the midst of other work. What is reported meanwhile and not taken stays pending.
SuspendedDiagnostics diagnosticsSuspend(void);
void diagnosticsResume(SuspendedDiagnostics suspended);

/// Verifies `op` and all inside it. `finding` may be null; otherwise the caller frees its message.
bool verifiesQuietly(MlirOperation op, Finding *finding);

#endif
