#include "core/machine/lanes.h"

static bool checkDivision(Machine *machine, const Form *form, Opcode opcode, Cell a, Cell b) {
  if (!expectValue(machine, &b, "this divides by"))
    return false;
  if (b.bits == 0)
    return endRun(machine, EndedUndefined, CODE("division-by-zero"), "this divides by zero");
  bool isLeast = a.bits == (Bits)1 << (form->width - 1);
  return opcode < OpSDiv || b.bits != form->mask || !isLeast || a.flaw ||
         endRun(machine, EndedUndefined, CODE("undefined-behaviour"),
                "this divides the least %T by -1, which overflows", form->type);
}

Cell applyLane(Machine *machine, const Instruction *instruction, Opcode opcode, Cell a, Cell b,
               Cell c) {
  if (opcode >= OpUDiv && opcode < OpFAdd &&
      !checkDivision(machine, instruction->from, opcode, a, b))
    return b;
  Flaw flaw = a.flaw ? a.flaw : b.flaw ? b.flaw : c.flaw;
  if (flaw)
    return (Cell){.flaw = flaw};
  Lane lane = {instruction, opcode, a.bits, b.bits, c.bits, false};
  Bits bits = opcode < OpFAdd ? computeInteger(&lane) : computeFloat(&lane);
  // Poison keeps the bits that a processor would give, for a program that prints it.
  return (Cell){.bits = bits & instruction->to->mask,
                .flaw = lane.isPoison ? flawAt(instruction->op, FlawPoison) : 0};
}

void runLanes(Machine *machine, Instruction *instruction, Cell *registers) {
  Cell operands[3] = {0};
  for (uint32_t lane = 0; lane < instruction->resultCells; ++lane) {
    for (uint32_t i = 0; i < instruction->operandCount; ++i)
      operands[i] =
          registers[instruction->operands[i].at + (cellsOfOperand(instruction, i) > 1 ? lane : 0)];
    registers[instruction->result + lane] =
        applyLane(machine, instruction, instruction->detail, operands[0], operands[1], operands[2]);
  }
}

static bool isTooWide(const Form *leaf) {
  return leaf && leaf->kind == FormFloat && leaf->width > 64;
}

bool prepareLanes(Image *image, Instruction *instruction) {
  (void)image;
  bool fits = instruction->operandCount <= 3 && instruction->from && instruction->to &&
              !isTooWide(instruction->from) && !isTooWide(instruction->to);
  for (uint32_t i = 0; fits && i < instruction->operandCount; ++i)
    fits = cellsOfOperand(instruction, i) == 1 ||
           cellsOfOperand(instruction, i) == instruction->resultCells;
  instruction->cost += instruction->resultCells;
  return fits;
}
