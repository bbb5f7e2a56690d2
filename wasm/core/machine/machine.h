// Runs the llvm dialect. Values are cells in registers, and memory is blocks of bytes at addresses
// that mean nothing outside the machine. Both know which of their parts have no value.

#ifndef MLIR_LAB_CORE_MACHINE_MACHINE_H
#define MLIR_LAB_CORE_MACHINE_MACHINE_H

#include "core/machine/endings.h"
#include "core/machine/instructions.h"
#include "core/machine/memory.h"

enum { DEEPEST_CALL_STACK = 100000, MOST_PRINTED_BYTES = 16U << 20U };

typedef struct Limits {
  uint64_t steps;
  uint64_t bytes;
} Limits;

typedef struct Frame {
  const Symbol *function;
  /// Null for a call from outside the machine's code, which may come in the midst of `outer`.
  Instruction *call;
  Instruction *outer;
  size_t firstRegister;
  size_t stackBlocks;
  /// Where the arguments beyond its parameters are.
  uint64_t variadic;
} Frame;

struct Machine {
  Image *image;
  Limits limits;
  /// The run is to be compared with another, so addresses and layouts are not printed, and printing
  /// what has no value is undefined.
  bool isCompared;

  uint64_t steps;
  Ending ending;
  Text printed;
  Text printedToStderr;
  /// The first op that printed something uninitialised or poison.
  MlirOperation printedFlaw;

  Memory memory;
  VECTOR(Frame) frames;
  Cells registers;
  /// The registers of the innermost frame.
  Cell *own;
  /// What a branch, a call or a return is handing over.
  Cells transit;
  Instruction *current;
  Instruction *next;
  /// Stands for the place of `current` when there is none.
  MlirLocation place;
};

/// Makes the globals and runs their constructors. `salt` shifts all addresses.
void machineStart(Machine *machine, unsigned salt);

/// Runs the destructors of globals.
void machineFinish(Machine *machine);

void machineDestroy(Machine *machine);

/// Runs a function, or a global's initialiser, on a cell for each leaf of its parameters. Returns
/// false if the run has ended; otherwise `cells` holds the results.
bool machineCall(Machine *machine, Symbol *function, Cells *cells);

/// Continues in `function`, with the arguments in `transit`. Returns false if the run has ended.
bool enterFunction(Machine *machine, Symbol *function, Instruction *call);

/// Continues in the caller, with the results in `transit`.
void leaveFunction(Machine *machine);

/// For work that may be long. Returns false if the run has ended.
bool takeSteps(Machine *machine, uint64_t steps);

static inline bool hasEnded(const Machine *machine) { return machine->ending.kind != NotEnded; }

static inline MlirOperation currentOp(const Machine *machine) {
  return machine->current ? machine->current->op : (MlirOperation){NULL};
}

#endif
