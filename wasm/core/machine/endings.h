// How a run ends before its function has returned, and what is then said.

#ifndef MLIR_LAB_CORE_MACHINE_ENDINGS_H
#define MLIR_LAB_CORE_MACHINE_ENDINGS_H

#include "core/boundary/diagnostics.h"
#include "core/machine/image.h"

/// The code of an exit, and of a hook's failure.
#define NOT_REPORTED ((DiagnosticCode){0})

typedef enum EndingKind {
  NotEnded,
  EndedByExit,
  /// It did what is undefined, or it aborted.
  EndedUndefined,
  /// It came to something that the machine cannot do.
  EndedUnsupported,
  /// It went beyond a limit of steps or of memory.
  EndedTooLong,
  /// A hook has failed, and its error is pending.
  EndedByHook,
} EndingKind;

typedef struct Note {
  MlirLocation place;
  Text message;
} Note;

typedef struct Ending {
  EndingKind kind;
  DiagnosticCode code;
  Text message;
  MlirLocation place;
  VECTOR(Note) notes;
  /// Innermost first.
  VECTOR(Note) callStack;
  int exitCode;
} Ending;

/// Ends the run at the current instruction, unless it has ended. Returns false.
bool endRun(Machine *machine, EndingKind kind, DiagnosticCode code, const char *format, ...);

/// Adds a note about `op`, if that is not null.
void noteOnEnding(Machine *machine, MlirOperation op, const char *format, ...);

/// Ends the run unless the cell has a value. `use` is as in "this branch depends on".
bool expectValue(Machine *machine, const Cell *cell, const char *use);

/// Reports it as an error.
void reportEnding(const Ending *ending);
void endingDestroy(Ending *ending);

#endif
