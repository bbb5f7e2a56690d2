#include "core/machine/endings.h"

#include "core/ir/navigation.h"
#include "core/machine/machine.h"

enum { INNERMOST_CALLS_SHOWN = 8, OUTERMOST_CALLS_SHOWN = 2 };

static void noteCallStack(Machine *machine) {
  size_t count = machine->frames.count;
  for (size_t i = count; i-- > 0;) {
    const Frame *frame = &machine->frames.data[i];
    size_t depth = count - 1 - i;
    Note note = {0};
    if (depth == INNERMOST_CALLS_SHOWN && i >= OUTERMOST_CALLS_SHOWN) {
      textFormat(&note.message, "and so on, through %n", i + 1 - OUTERMOST_CALLS_SHOWN,
                 "more call");
      i = OUTERMOST_CALLS_SHOWN;
    } else if (frame->outer) {
      note.place = placeOf(frame->outer->op);
      textFormat(&note.message, "in @%S, called here", frame->function->name);
    } else {
      textFormat(&note.message, "in @%S", frame->function->name);
    }
    PUSH(machine->ending.callStack, note);
  }
}

bool endRun(Machine *machine, EndingKind kind, DiagnosticCode code, const char *format, ...) {
  machine->next = NULL;
  if (hasEnded(machine))
    return false;
  Ending *ending = &machine->ending;
  ending->kind = kind;
  ending->code = code;
  ending->place = machine->current ? placeOf(machine->current->op) : machine->place;
  va_list arguments;
  va_start(arguments, format);
  textFormatList(&ending->message, format, arguments);
  va_end(arguments);
  noteCallStack(machine);
  return false;
}

void noteOnEnding(Machine *machine, MlirOperation op, const char *format, ...) {
  if (!op.ptr)
    return;
  Note note = {.place = placeOf(op)};
  va_list arguments;
  va_start(arguments, format);
  textFormatList(&note.message, format, arguments);
  va_end(arguments);
  PUSH(machine->ending.notes, note);
}

bool expectValue(Machine *machine, const Cell *cell, const char *use) {
  if (!cell->flaw)
    return true;
  if (hasEnded(machine))
    return false;
  MlirOperation source = {(void *)(cell->flaw & ~(Flaw)FLAW_KIND_BITS)};
  bool isPoison = (cell->flaw & FLAW_KIND_BITS) == FlawPoison;
  bool isRead = source.ptr && stringContains(nameOf(source), "load");
  if (isPoison) {
    endRun(machine, EndedUndefined, CODE("poison-used"), "%s poison", use);
    noteOnEnding(machine, source, isRead ? "the poison is read here" : "the poison arises here");
  } else {
    endRun(machine, EndedUndefined, CODE("uninitialised-value"), "%s %s", use,
           isRead ? "uninitialised memory" : "an uninitialised value");
    noteOnEnding(machine, source,
                 isRead ? "it is read here, and nothing has been stored there"
                        : "it comes from here");
  }
  return false;
}

void reportEnding(const Ending *ending) {
  reportError(ending->code, ending->place, "%S", textRef(&ending->message));
  FOR_EACH (note, ending->notes)
    reportNote(note->place, "%S", textRef(&note->message));
  FOR_EACH (note, ending->callStack)
    reportNote(note->place, "%S", textRef(&note->message));
}

void endingDestroy(Ending *ending) {
  FOR_EACH (note, ending->notes)
    free(note->message.data);
  FOR_EACH (note, ending->callStack)
    free(note->message.data);
  free(ending->notes.data);
  free(ending->callStack.data);
  free(ending->message.data);
}
