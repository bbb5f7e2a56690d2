#include "core/machine/translation.h"

#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/machine/machine.h"
#include "core/machine/refusals.h"
#include "core/queries/symbols.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

enum { MOST_CELLS_OF_VALUE = 1U << 20U, MOST_REGISTERS = 1U << 23U };

typedef struct Translation {
  Image *image;
  /// Both hold one more than the position, of a value's first register and of a block's code.
  Map registerOf;
  Map startOf;
  uint32_t registers;
  Cells constants;
  VECTOR(Instruction) code;
  /// Each comes after one of its predecessors, and so after all that dominate it.
  VECTOR(MlirBlock) blocks;
} Translation;

static const Form *registerFormOf(Image *image, MlirType type) {
  const Form *form = formOf(&image->forms, type);
  return form && form->cells <= MOST_CELLS_OF_VALUE ? form : NULL;
}

static const Form *formOfValue(const Translation *translation, MlirValue value) {
  return registerFormOf(translation->image, mlirValueGetType(value));
}

static bool hasRegisters(const Translation *translation, MlirValue value) {
  return mapGet(&translation->registerOf, pointerKey(value.ptr)) != 0;
}

static uint32_t registerOf(const Translation *translation, MlirValue value) {
  return mapGet(&translation->registerOf, pointerKey(value.ptr)) - 1;
}

static void alias(Translation *translation, MlirValue value, uint32_t at) {
  mapSet(&translation->registerOf, pointerKey(value.ptr), at + 1);
}

static bool giveRegisters(Translation *translation, MlirValue value) {
  const Form *form = formOfValue(translation, value);
  if (!form || translation->registers > MOST_REGISTERS)
    return false;
  alias(translation, value, translation->registers);
  translation->registers += form->cells;
  return true;
}

static void addConstant(Translation *translation, MlirOperation op) {
  bool isLiteral = isNamed(op, "llvm.mlir.constant") || isNamed(op, "arith.constant");
  Cell uniform = {0};
  if (isNamed(op, "llvm.mlir.undef"))
    uniform.flaw = flawAt(op, FlawUninitialised);
  else if (isNamed(op, "llvm.mlir.poison"))
    uniform.flaw = flawAt(op, FlawPoison);
  else if (!isLiteral && !isNamed(op, "llvm.mlir.zero"))
    return;
  MlirValue result = mlirOperationGetResult(op, 0);
  const Form *form = formOfValue(translation, result);
  Cells cells = {0};
  if (!isLiteral)
    PUSH(cells, uniform);
  if (form && (!isLiteral || readConstant(attributeOf(op, "value"), form, &cells)) &&
      giveRegisters(translation, result))
    for (size_t i = 0; cells.count > 0 && i < form->cells; ++i)
      PUSH(translation->constants, cells.data[i % cells.count]);
  free(cells.data);
}

/// Returns the first cell of the part at the op's `position`.
static uint32_t cellAtPosition(MlirOperation op, const Form *form) {
  MlirAttribute position = attributeOf(op, "position");
  uint32_t cell = 0;
  for (intptr_t i = 0; i < mlirDenseArrayGetNumElements(position); ++i) {
    FormField part = partAt(form, mlirDenseI64ArrayGetElement(position, i));
    cell += part.firstCell;
    form = part.form;
  }
  return cell;
}

static bool haveSameLeaves(const Form *first, const Form *second) {
  bool areSame = first->cells == second->cells;
  for (uint64_t i = 0; areSame && i < first->cells; ++i)
    areSame = leafAt(first, i)->width == leafAt(second, i)->width;
  return areSame;
}

/// A value that is a part of another, or the same cells under another type, needs no instruction.
/// Its registers cannot change between its op and a use, which that op dominates.
static bool translateAsAlias(Translation *translation, MlirOperation op) {
  bool isCast = isNamed(op, "builtin.unrealized_conversion_cast") || isNamed(op, "llvm.bitcast") ||
                isNamed(op, "llvm.addrspacecast") || isNamed(op, "llvm.intr.expect") ||
                isNamed(op, "llvm.intr.expect.with.probability") ||
                isNamed(op, "llvm.intr.ssa.copy") || isNamed(op, "llvm.intr.threadlocal.address");
  if (!(isCast || isNamed(op, "llvm.extractvalue")) || mlirOperationGetNumOperands(op) == 0 ||
      mlirOperationGetNumResults(op) != 1)
    return false;
  MlirValue source = mlirOperationGetOperand(op, 0);
  MlirValue result = mlirOperationGetResult(op, 0);
  const Form *from = formOfValue(translation, source);
  const Form *to = formOfValue(translation, result);
  if (!hasRegisters(translation, source) || !to || (isCast && !haveSameLeaves(from, to)))
    return false;
  alias(translation, result,
        registerOf(translation, source) + (isCast ? 0 : cellAtPosition(op, from)));
  return true;
}

static void runInsertValue(Machine *machine, Instruction *insert, Cell *registers) {
  (void)machine;
  copyCells(registers + insert->result, registers + insert->a, insert->resultCells);
  copyCells(registers + insert->result + insert->detail, registers + insert->b,
            cellsOfOperand(insert, 1));
}

static bool prepareInsertValue(Image *image, Instruction *insert) {
  (void)image;
  insert->detail = cellAtPosition(insert->op, insert->resultForm);
  insert->cost = 1 + (insert->resultCells / 16);
  return true;
}

static const OpRule *ruleFor(MlirOperation op) {
  static const OpRule insertion = {"llvm.insertvalue", runInsertValue, prepareInsertValue, 0};
  static Map rules;
  const OpRule *const lists[] = {integerRules, floatRules, vectorRules, memoryRules, controlRules};
  if (isNamed(op, insertion.name))
    return &insertion;
  if (rules.count == 0)
    for (size_t i = 0; i < sizeof lists / sizeof *lists; ++i)
      for (const OpRule *rule = lists[i]; rule->name; ++rule)
        mapSet(&rules, pointerKey(identifier(stringRef(rule->name)).ptr), (uintptr_t)rule);
  return (const OpRule *)(uintptr_t)mapGet(&rules, pointerKey(mlirOperationGetName(op).ptr));
}

static void reach(Translation *translation, MlirBlock block) {
  if (mapGet(&translation->startOf, pointerKey(block.ptr)))
    return;
  mapSet(&translation->startOf, pointerKey(block.ptr), UINT32_MAX);
  PUSH(translation->blocks, block);
  FOR_ARGUMENTS (argument, block)
    giveRegisters(translation, argument);
}

/// The operands of the successors follow each other, and come last.
static bool addEdges(Translation *translation, Instruction *branch) {
  intptr_t count = mlirOperationGetNumSuccessors(branch->op);
  branch->edges = arenaAllocate(&translation->image->arena, count + 1, sizeof(Edge));
  const Operand *operands = branch->operands + branch->operandCount;
  bool areWhole = true;
  for (intptr_t i = count; i-- > 0;) {
    MlirBlock block = mlirOperationGetSuccessor(branch->op, i);
    reach(translation, block);
    Edge *edge = &branch->edges[i];
    *edge = (Edge){.block = block, .count = mlirBlockGetNumArguments(block)};
    edge->operands = operands -= edge->count;
    FOR_ARGUMENTS (argument, block) {
      areWhole &=
          hasRegisters(translation, argument) &&
          formOfValue(translation, argument)->cells == edge->operands[argumentIndex].form->cells;
      if (argumentIndex == 0)
        edge->firstArgument = registerOf(translation, argument);
    }
  }
  return areWhole;
}

/// Returns false if a value has no registers.
static bool addValues(Translation *translation, Instruction *instruction) {
  MlirOperation op = instruction->op;
  instruction->operandCount = mlirOperationGetNumOperands(op);
  Operand *operands =
      arenaAllocate(&translation->image->arena, instruction->operandCount + 3, sizeof *operands);
  bool areWhole = true;
  FOR_OPERANDS (operand, op) {
    areWhole &= hasRegisters(translation, operand);
    operands[operandIndex] =
        (Operand){registerOf(translation, operand), formOfValue(translation, operand)};
  }
  instruction->operands = operands;
  instruction->a = operands[0].at;
  instruction->b = operands[1].at;
  instruction->c = operands[2].at;
  instruction->result = translation->registers;
  FOR_RESULTS (result, op)
    areWhole &= giveRegisters(translation, result);
  instruction->resultCells = translation->registers - instruction->result;
  instruction->lacksRegisters = !areWhole;
  if (!areWhole)
    return false;
  if (mlirOperationGetNumResults(op) > 0)
    instruction->resultForm = formOfValue(translation, mlirOperationGetResult(op, 0));
  if (operands[0].form && operands[0].form->cells > 0)
    instruction->from = leafAt(operands[0].form, 0);
  if (instruction->resultForm && instruction->resultForm->cells > 0)
    instruction->to = leafAt(instruction->resultForm, 0);
  instruction->cost += instruction->resultCells / 2;
  return true;
}

static void translateOp(Translation *translation, MlirOperation op) {
  bool isConstant = mlirOperationGetNumResults(op) == 1 &&
                    hasRegisters(translation, mlirOperationGetResult(op, 0));
  if (isConstant || isWithoutEffect(op) || translateAsAlias(translation, op))
    return;
  const OpRule *rule = ruleFor(op);
  Instruction instruction = {.op = op, .cost = 1};
  if (rule) {
    instruction.run = rule->run;
    instruction.detail = rule->detail;
  }
  bool isReady = addValues(translation, &instruction) && rule &&
                 (mlirOperationGetNumSuccessors(op) == 0 || addEdges(translation, &instruction)) &&
                 (!rule->prepare || rule->prepare(translation->image, &instruction));
  if (!isReady)
    instruction.run = refusalOf(op);
  PUSH(translation->code, instruction);
}

static void linkEdges(const Translation *translation, Instruction *code) {
  for (size_t i = 0; i < translation->code.count; ++i)
    for (Edge *edge = code[i].edges; edge && edge->block.ptr; ++edge)
      edge->target = code + mapGet(&translation->startOf, pointerKey(edge->block.ptr)) - 1;
}

const Routine *routineOf(Image *image, Symbol *symbol) {
  if (symbol->routine)
    return symbol->routine;
  Routine *routine = symbol->routine = arenaAllocate(&image->arena, 1, sizeof *routine);
  Translation translation = {.image = image};
  reach(&translation, bodyOf(symbol->op));
  routine->parameters = mlirBlockGetNumArguments(bodyOf(symbol->op));
  routine->parameterCells = translation.registers;
  routine->copiesArguments =
      isNamed(symbol->op, "llvm.func") && attributeOf(symbol->op, "arg_attrs").ptr;
  FOR_BLOCKS (block, mlirOperationGetRegion(symbol->op, 0))
    FOR_OPERATIONS (op, block)
      addConstant(&translation, op);
  for (size_t i = 0; i < translation.blocks.count; ++i) {
    MlirBlock block = translation.blocks.data[i];
    mapSet(&translation.startOf, pointerKey(block.ptr), translation.code.count + 1);
    FOR_OPERATIONS (op, block)
      translateOp(&translation, op);
    // An op that MLIR does not know may end a block, and no rule may let the machine run on.
    PUSH(translation.code, (Instruction){.op = symbol->op, .run = refusalOf(symbol->op)});
  }

  routine->registers = translation.registers;
  routine->constantCells = translation.constants.count;
  routine->constants =
      arenaCopy(&image->arena, translation.constants.data, routine->constantCells, sizeof(Cell));
  routine->code =
      arenaCopy(&image->arena, translation.code.data, translation.code.count, sizeof(Instruction));
  linkEdges(&translation, routine->code);
  mapClear(&translation.registerOf);
  mapClear(&translation.startOf);
  free(translation.constants.data);
  free(translation.code.data);
  free(translation.blocks.data);
  return routine;
}

static void addLeaves(Image *image, MlirType type, Leaves *leaves, MlirType *unfit) {
  const Form *form = registerFormOf(image, type);
  for (uint64_t i = 0; form && i < form->cells; ++i)
    PUSH(*leaves, leafAt(form, i));
  if (!form && !stringIs(mlirTypeGetKindName(type), "llvm.void"))
    *unfit = type;
}

MlirType leavesOfSignature(Image *image, const Symbol *function, Leaves *parameters,
                           Leaves *results) {
  MlirType type = functionTypeOf(function->op);
  MlirType unfit = {NULL};
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(type); ++i)
    addLeaves(image, mlirFunctionTypeGetInput(type, i), parameters, &unfit);
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(type); ++i)
    addLeaves(image, mlirFunctionTypeGetResult(type, i), results, &unfit);
  return unfit;
}
