// Branches, calls and returns. Those of `cf` and `func` are here too: upstream leaves them as they
// are in a function that was lowered before its loops.

#include "core/machine/access.h"

#include "capi/LLVM.h"
#include "core/ir/navigation.h"
#include "core/machine/assertions.h"
#include "core/machine/foreign.h"
#include "core/machine/translation.h"
#include "mlir-c/BuiltinAttributes.h"

static void gather(Machine *machine, const Operand *operands, size_t count, const Cell *registers) {
  Cells *transit = &machine->transit;
  transit->count = 0;
  for (size_t i = 0; i < count; ++i) {
    size_t cells = operands[i].form->cells;
    RESERVE(*transit, transit->count + cells);
    copyCells(transit->data + transit->count, registers + operands[i].at, cells);
    transit->count += cells;
  }
  machine->steps += transit->count / 8;
}

static inline void follow(Machine *machine, const Edge *edge, Cell *registers) {
  machine->next = edge->target;
  if (edge->count == 1 && edge->operands->form->cells == 1) {
    registers[edge->firstArgument] = registers[edge->operands->at];
  } else if (edge->count > 0) {
    // One argument may get what another has held.
    gather(machine, edge->operands, edge->count, registers);
    copyCells(registers + edge->firstArgument, machine->transit.data, machine->transit.count);
  }
}

static void runBranch(Machine *machine, Instruction *branch, Cell *registers) {
  follow(machine, branch->edges, registers);
}

static void runConditionalBranch(Machine *machine, Instruction *branch, Cell *registers) {
  const Cell *condition = &registers[branch->a];
  if (condition->flaw)
    expectValue(machine, condition, "this branch depends on");
  else
    follow(machine, &branch->edges[!condition->low], registers);
}

/// `extra` has the value of each case, of which there are `detail`.
static void runSwitch(Machine *machine, Instruction *branch, Cell *registers) {
  const Cell *values = branch->extra;
  size_t chosen = 0;
  while (chosen < branch->detail && values[chosen].bits != registers[branch->a].bits)
    ++chosen;
  if (expectValue(machine, &registers[branch->a], "this branch depends on"))
    follow(machine, &branch->edges[chosen < branch->detail ? chosen + 1 : 0], registers);
}

static bool prepareSwitch(Image *image, Instruction *branch) {
  branch->detail = mlirOperationGetNumSuccessors(branch->op) - 1;
  const Form list = {
      .kind = FormArray, .element = branch->from, .count = branch->detail, .cells = branch->detail};
  Cells read = {0};
  bool isRead = readConstant(attributeOf(branch->op, "case_values"), &list, &read);
  Cell *values = arenaAllocate(&image->arena, branch->detail, sizeof *values);
  for (size_t i = 0; read.count > 0 && i < branch->detail; ++i)
    values[i] = read.data[i % read.count];
  free(read.data);
  branch->extra = values;
  branch->cost += branch->detail / 8;
  return isRead;
}

static void runReturn(Machine *machine, Instruction *instruction, Cell *registers) {
  gather(machine, instruction->operands, instruction->operandCount, registers);
  leaveFunction(machine);
}

/// Returns the function that a call goes to through a pointer, if it has the call's signature.
static Symbol *functionAt(Machine *machine, const Instruction *call, const Cell *pointer) {
  if (!expectValue(machine, pointer, "this calls"))
    return NULL;
  const Block *block = blockAround(&machine->memory, pointer->low);
  if (!block || block->kind != BlockFunction || block->address != pointer->low ||
      !isNamed(block->symbol->op, "llvm.func")) {
    endRun(machine, EndedUndefined,
           pointer->low ? CODE("undefined-behaviour") : CODE("null-pointer"), "this calls %s",
           pointer->low ? "an address that is no function" : "a null pointer");
    return NULL;
  }
  MlirType type = mlirTypeAttrGetValue(attributeOf(block->symbol->op, "function_type"));
  size_t count = 0;
  const MlirType *inputs = mlirLLVMFunctionTypeGetInputs(type, &count);
  const Form *result = formOf(&machine->image->forms, mlirLLVMFunctionTypeGetReturnType(type));
  bool fits = result == call->resultForm &&
              (mlirLLVMFunctionTypeIsVarArg(type) ? count < call->operandCount
                                                  : count + 1 == call->operandCount);
  for (size_t i = 0; fits && i < count; ++i)
    fits = inputs[i].ptr == call->operands[i + 1].form->type.ptr;
  if (!fits)
    endRun(machine, EndedUndefined, CODE("undefined-behaviour"),
           "this calls @%S, whose type %T is not that of the call", block->symbol->name, type);
  return fits ? block->symbol : NULL;
}

/// As x86-64 passes them once its registers are used up: each in eight bytes of the stack.
static void placeVariadicArguments(Machine *machine, const Operand *extra, size_t count,
                                   const Cell *cells) {
  uint64_t size = 0;
  for (size_t i = 0; i < count; ++i)
    size += (extra[i].form->size + 7) / 8 * 8;
  const Block *block = allocate(machine, BlockStack, size);
  uint64_t address = block ? block->address : 0;
  machine->frames.data[machine->frames.count - 1].variadic = address;
  for (size_t i = 0; i < count && storeValue(machine, address, extra[i].form, cells); ++i) {
    address += (extra[i].form->size + 7) / 8 * 8;
    cells += extra[i].form->cells;
  }
}

/// The callee gets a copy of what a `llvm.byval` parameter points to.
static void copyByValue(Machine *machine, const Symbol *callee, const Operand *operands) {
  MlirAttribute all = attributeOf(callee->op, "arg_attrs");
  Cell *parameter = machine->own;
  for (intptr_t i = 0; all.ptr && i < mlirArrayAttrGetNumElements(all); ++i) {
    MlirAttribute type = mlirDictionaryAttrGetElementByName(mlirArrayAttrGetElement(all, i),
                                                            stringRef("llvm.byval"));
    const Form *form = type.ptr ? formOf(&machine->image->forms, mlirTypeAttrGetValue(type)) : NULL;
    const Block *copy = form ? allocate(machine, BlockStack, form->size) : NULL;
    if (copy && copyBytes(machine, copy->address, parameter->low, form->size, false))
      parameter->low = copy->address;
    parameter += operands[i].form->cells;
  }
}

/// `extra` is the callee, unless the first operand points to it.
static void runCall(Machine *machine, Instruction *call, Cell *registers) {
  Symbol *callee =
      call->extra ? (Symbol *)call->extra : functionAt(machine, call, &registers[call->a]);
  if (!callee)
    return;
  const Operand *operands = call->operands + !call->extra;
  size_t count = call->operandCount - !call->extra;
  gather(machine, operands, count, registers);
  if (!callee->routine && !bodyOf(callee->op).ptr) {
    callForeign(machine, callee, call, operands, count);
    return;
  }
  if (!enterFunction(machine, callee, call))
    return;
  const Routine *routine = callee->routine;
  if (routine->copiesArguments)
    copyByValue(machine, callee, operands);
  if (count > routine->parameters)
    placeVariadicArguments(machine, operands + routine->parameters, count - routine->parameters,
                           machine->transit.data + routine->parameterCells);
}

static bool prepareCall(Image *image, Instruction *call) {
  MlirAttribute name = attributeOf(call->op, "callee");
  call->extra = name.ptr ? symbolNamed(image, mlirFlatSymbolRefAttrGetValue(name)) : NULL;
  call->cost += 4;
  return !name.ptr || call->extra;
}

/// Writes x86-64's `va_list`, with no register left.
static void runVariadicStart(Machine *machine, Instruction *start, Cell *registers) {
  enum { INTEGER_REGISTER_BYTES = 48, ALL_REGISTER_BYTES = 304 };
  uint64_t variadic = machine->frames.data[machine->frames.count - 1].variadic;
  const Cell list[] = {
      {.low = INTEGER_REGISTER_BYTES}, {.low = ALL_REGISTER_BYTES}, {.low = variadic}, {.low = 0}};
  if (expectValue(machine, &registers[start->a], "this address comes from"))
    storeValue(machine, registers[start->a].low, start->extra, list);
}

static void runVariadicCopy(Machine *machine, Instruction *copy, Cell *registers) {
  copyBytes(machine, registers[copy->a].low, registers[copy->b].low,
            ((const Form *)copy->extra)->size, true);
}

static bool prepareVariadic(Image *image, Instruction *instruction) {
  MlirType list = mlirTypeParseGet(mlirOperationGetContext(instruction->op),
                                   stringRef("!llvm.struct<(i32, i32, ptr, ptr)>"));
  instruction->extra = formOf(&image->forms, list);
  return image->forms.pointerWidth == 64;
}

static void runAssume(Machine *machine, Instruction *assume, Cell *registers) {
  if (expectValue(machine, &registers[assume->a], "this assumes") && !registers[assume->a].low)
    endRun(machine, EndedUndefined, CODE("undefined-behaviour"), "what this assumes is false");
}

static void runUnreachable(Machine *machine, Instruction *instruction, Cell *registers) {
  (void)registers;
  bool isTrap = instruction->detail;
  endRun(machine, EndedUndefined, isTrap ? CODE("program-aborted") : CODE("undefined-behaviour"),
         "the program has come to %O", instruction->op);
}

const OpRule controlRules[] = {
    {"llvm.br", runBranch, NULL, 0},
    {"cf.br", runBranch, NULL, 0},
    {"llvm.cond_br", runConditionalBranch, NULL, 0},
    {"cf.cond_br", runConditionalBranch, NULL, 0},
    {"llvm.switch", runSwitch, prepareSwitch, 0},
    {"cf.switch", runSwitch, prepareSwitch, 0},
    {"llvm.return", runReturn, NULL, 0},
    {"func.return", runReturn, NULL, 0},
    {"llvm.call", runCall, prepareCall, 0},
    {"func.call", runCall, prepareCall, 0},
    {"llvm.call_intrinsic", NULL, prepareAssertion, 0},
    {"llvm.intr.vastart", runVariadicStart, prepareVariadic, 0},
    {"llvm.intr.vacopy", runVariadicCopy, prepareVariadic, 0},
    {"llvm.intr.assume", runAssume, NULL, 0},
    {"llvm.unreachable", runUnreachable, NULL, false},
    {"llvm.intr.trap", runUnreachable, NULL, true},
    {"llvm.intr.debugtrap", runUnreachable, NULL, true},
    {"llvm.intr.ubsantrap", runUnreachable, NULL, true},
    {0},
};
