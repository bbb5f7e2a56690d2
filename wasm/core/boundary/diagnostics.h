// Diagnostics, from upstream and from the core, collected as JSON until JavaScript takes them.

#ifndef MLIR_LAB_CORE_BOUNDARY_DIAGNOSTICS_H
#define MLIR_LAB_CORE_BOUNDARY_DIAGNOSTICS_H

#include "core/support/text.h"

#define NO_LOCATION ((MlirLocation){NULL})

enum { MOST_DATA = 3 };

/// What a program can rely on, where the message is for people. web/lib/diagnostics/codes.ts lists
/// each code with the keys of its data.
typedef struct DiagnosticCode {
  const char *name;
  struct {
    const char *key;
    MlirStringRef value;
  } data[MOST_DATA];
} DiagnosticCode;

#define CODE(code) ((DiagnosticCode){.name = (code)})

/// As in `CODE_WITH("unknown-op", {"op", name})`.
#define CODE_WITH(code, ...) ((DiagnosticCode){.name = (code), .data = {__VA_ARGS__}})

void diagnosticsAttach(MlirContext context);

/// Upstream's diagnostics have no codes, so each gets that of the work in which it arises. Sets
/// that code, and returns the one to put back afterwards.
DiagnosticCode codeUpstreamAs(DiagnosticCode code);

/// The formats are those of textFormat. `reportError` returns false, for `return reportError(...)`.
bool reportError(DiagnosticCode code, MlirLocation location, const char *format, ...);
void reportWarning(DiagnosticCode code, MlirLocation location, const char *format, ...);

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
  /// Set if it is ODS's check of the type of an operand or a result.
  MlirType type;
  size_t position;
  struct Finding *outer;
} Finding;

/// Until the matching `endFinding`, no diagnostic is reported, and `finding` gets the first error.
void beginFinding(Finding *finding);
void endFinding(Finding *finding);
/// The same, where the message is not wanted.
void discardFinding(Finding *finding);

typedef struct SuspendedDiagnostics {
  Text pending;
  uint32_t flags;
  Finding *finding;
  DiagnosticCode upstreamCode;
} SuspendedDiagnostics;

/// In between, no finding is active and nothing earlier is pending, so that JavaScript can call the
/// core in the midst of other work. What is reported meanwhile and not taken stays pending.
SuspendedDiagnostics diagnosticsSuspend(void);
void diagnosticsResume(SuspendedDiagnostics suspended);

/// Verifies `op` and all inside it. `finding` may be null; otherwise the caller frees its message.
bool verifiesQuietly(MlirOperation op, Finding *finding);
bool verifiesWithoutInsides(MlirOperation op);

#endif
