#include "core/machine/machine.h"

#include "core/machine/translation.h"

/// V8 swaps in its optimised code only between calls, so no call of `runSlice` lasts long.
enum { STEPS_PER_SLICE = 4096, CELLS_PER_STEP = 8 };

__attribute__((noinline)) static void runSlice(Machine *machine) {
  for (int i = 0; i < STEPS_PER_SLICE && machine->next && machine->steps < machine->limits.steps;
       ++i) {
    Instruction *instruction = machine->current = machine->next++;
    machine->steps += instruction->cost;
    instruction->run(machine, instruction, machine->own);
  }
}

bool enterFunction(Machine *machine, Symbol *function, Instruction *call) {
  const Routine *routine = routineOf(machine->image, function);
  if (machine->frames.count == DEEPEST_CALL_STACK)
    return endRun(machine, EndedTooLong, CODE("call-stack-too-deep"),
                  "the calls nest more than %d deep; does a recursion lack its end?",
                  DEEPEST_CALL_STACK);
  if (!chargeBytes(machine, (uint64_t)routine->registers * sizeof(Cell)))
    return false;
  size_t first = machine->registers.count;
  PUSH(machine->frames, (Frame){.function = function,
                                .call = call,
                                .outer = machine->current,
                                .firstRegister = first,
                                .stackBlocks = machine->memory.stack.count});
  machine->registers.count += routine->registers;
  RESERVE(machine->registers, machine->registers.count + 1);
  machine->own = machine->registers.data + first;
  copyCells(machine->own, machine->transit.data, routine->parameterCells);
  copyCells(machine->own + routine->parameterCells, routine->constants, routine->constantCells);
  machine->steps += (routine->parameterCells + routine->constantCells) / CELLS_PER_STEP;
  machine->next = routine->code;
  return true;
}

void leaveFunction(Machine *machine) {
  Frame frame = machine->frames.data[--machine->frames.count];
  releaseStack(machine, frame.stackBlocks);
  machine->memory.bytesInUse -=
      (uint64_t)(machine->registers.count - frame.firstRegister) * sizeof(Cell);
  machine->registers.count = frame.firstRegister;
  if (machine->frames.count > 0)
    machine->own =
        machine->registers.data + machine->frames.data[machine->frames.count - 1].firstRegister;
  machine->current = frame.outer;
  machine->next = frame.call ? frame.call + 1 : NULL;
  if (frame.call)
    copyCells(machine->own + frame.call->result, machine->transit.data, frame.call->resultCells);
}

bool takeSteps(Machine *machine, uint64_t steps) {
  machine->steps += steps;
  if (machine->steps < machine->limits.steps)
    return !hasEnded(machine);
  return endRun(machine, EndedTooLong, CODE("too-many-steps"),
                "the program is still running after %D steps", machine->limits.steps);
}

static void assign(Cells *to, const Cells *from) {
  RESERVE(*to, from->count + 1);
  copyCells(to->data, from->data, to->count = from->count);
}

bool machineCall(Machine *machine, Symbol *function, Cells *cells) {
  Instruction *next = machine->next;
  assign(&machine->transit, cells);
  if (hasEnded(machine) || !enterFunction(machine, function, NULL))
    return false;
  while (machine->next && machine->steps < machine->limits.steps)
    runSlice(machine);
  if (machine->next)
    takeSteps(machine, 0);
  if (hasEnded(machine))
    return false;
  assign(cells, &machine->transit);
  machine->next = next;
  return true;
}

void machineDestroy(Machine *machine) {
  memoryDestroy(&machine->memory);
  endingDestroy(&machine->ending);
  free(machine->printed.data);
  free(machine->printedToStderr.data);
  free(machine->frames.data);
  free(machine->registers.data);
  free(machine->transit.data);
}
