// An op in the form in which the machine runs it, and the rules that give ops that form.

#ifndef MLIR_LAB_CORE_MACHINE_INSTRUCTIONS_H
#define MLIR_LAB_CORE_MACHINE_INSTRUCTIONS_H

#include "core/machine/image.h"

typedef struct Instruction Instruction;
typedef void (*Handler)(Machine *machine, Instruction *instruction, Cell *registers);

typedef struct Operand {
  /// Its first register.
  uint32_t at;
  const Form *form;
} Operand;

/// The way to a successor, whose arguments lie side by side.
typedef struct Edge {
  MlirBlock block;
  Instruction *target;
  const Operand *operands;
  uint32_t count;
  uint32_t firstArgument;
} Edge;

struct Instruction {
  Handler run;
  /// In steps.
  uint32_t cost;
  /// The first registers of the results, which lie side by side, and of the first operands.
  uint32_t result, a, b, c;
  uint32_t resultCells;
  /// The first leaves of the first operand and of the first result.
  const Form *from, *to;

  /// These three mean what the rule says. `detail` begins as the rule's.
  uint64_t detail;
  unsigned flags;
  const void *extra;
  /// The position of the block of memory that it reached last.
  uint32_t lastBlock;

  const Operand *operands;
  uint32_t operandCount;
  const Form *resultForm;
  Edge *edges;
  bool lacksRegisters;
  MlirOperation op;
};

typedef struct OpRule {
  const char *name;
  Handler run;
  /// Completes the instruction. Returns false if this op cannot be run. May be null.
  bool (*prepare)(Image *image, Instruction *instruction);
  unsigned detail;
} OpRule;

/// Each list ends with a rule that has no name.
extern const OpRule integerRules[], floatRules[], vectorRules[], memoryRules[], controlRules[];

static inline void copyCells(Cell *to, const Cell *from, size_t count) {
  for (size_t i = 0; i < count; ++i)
    to[i] = from[i];
}

static inline uint64_t cellsOfOperand(const Instruction *instruction, size_t index) {
  return instruction->operands[index].form->cells;
}

/// For an operand that is an integer.
static inline int64_t signedOperand(const Instruction *instruction, const Cell *registers,
                                    size_t index) {
  const Operand *operand = &instruction->operands[index];
  return (int64_t)signedOf(operand->form, registers[operand->at].bits);
}

#endif
