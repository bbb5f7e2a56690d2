// What a program's symbols are before it starts, and what runs before and after it.

#include "core/machine/machine.h"

#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/machine/access.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/Dialect/LLVM.h"

static const Form *formOfGlobal(Machine *machine, const Symbol *global) {
  return formOf(&machine->image->forms,
                mlirTypeAttrGetValue(attributeOf(global->op, "global_type")));
}

static bool isDefinedElsewhere(MlirOperation global) {
  return !attributeOf(global, "value").ptr && !bodyOf(global).ptr &&
         mlirAttributeEqual(attributeOf(global, "linkage"),
                            mlirLLVMLinkageAttrGet(theContext, MlirLLVMLinkageExternal));
}

static void place(Machine *machine, Symbol *symbol) {
  const Form *form = symbol->isFunction ? NULL : formOfGlobal(machine, symbol);
  symbol->address = 0;
  if (!symbol->isFunction && (!form || isDefinedElsewhere(symbol->op)))
    return;
  machine->place = placeOf(symbol->op);
  Block *block = allocate(machine, form ? BlockGlobal : BlockFunction, form ? form->size : 0);
  if (!block)
    return;
  block->symbol = symbol;
  block->madeAt = symbol->op;
  symbol->address = block->address;
}

/// A large array is no value that registers could hold.
static MlirOperation uniformInitialiserOf(MlirOperation global) {
  MlirOperation end = mlirBlockGetTerminator(bodyOf(global));
  MlirOperation source = mlirOperationGetNumOperands(end) == 1
                             ? definingOperation(mlirOperationGetOperand(end, 0))
                             : NO_OPERATION;
  return isNamed(source, "llvm.mlir.undef") || isNamed(source, "llvm.mlir.zero") ? source
                                                                                 : NO_OPERATION;
}

static void initialise(Machine *machine, Symbol *global) {
  const Form *form = formOfGlobal(machine, global);
  MlirAttribute value = attributeOf(global->op, "value");
  MlirOperation uniform = bodyOf(global->op).ptr ? uniformInitialiserOf(global->op) : NO_OPERATION;
  machine->place = placeOf(global->op);
  Cells cells = {0};
  if (value.ptr && !readConstant(value, form, &cells))
    endRun(machine, EndedUnsupported, CODE("cannot-run"),
           "the initial value of @%S cannot be read as %T", global->name, form->type);
  else if (isNamed(uniform, "llvm.mlir.zero"))
    PUSH(cells, (Cell){0});
  else if (!value.ptr && !uniform.ptr && bodyOf(global->op).ptr)
    machineCall(machine, global, &cells);
  if (cells.count > 0 && !hasEnded(machine)) {
    // LLVM fills the padding of a global with zeros.
    fillBytes(machine, global->address, (Cell){0}, form->size);
    storeRepeating(machine, global->address, form, &cells);
  }
  free(cells.data);
  Block *block = blockAround(&machine->memory, global->address);
  if (block)
    block->isConstant = attributeOf(global->op, "constant").ptr != NULL;
}

typedef struct Registered {
  int64_t rank;
  Symbol *function;
} Registered;

/// Constructors run from the lowest priority up, and destructors the other way round.
static void runRegistered(Machine *machine, const char *opName, const char *listName, int order) {
  VECTOR(Registered) all = {0};
  FOR_OPERATIONS (op, bodyOf(machine->image->module)) {
    MlirAttribute list = isNamed(op, opName) ? attributeOf(op, listName) : (MlirAttribute){NULL};
    for (intptr_t i = 0; list.ptr && i < mlirArrayAttrGetNumElements(list); ++i) {
      MlirStringRef name = mlirFlatSymbolRefAttrGetValue(mlirArrayAttrGetElement(list, i));
      MlirAttribute priority = mlirArrayAttrGetElement(attributeOf(op, "priorities"), i);
      Registered one = {order * mlirIntegerAttrGetValueInt(priority),
                        symbolNamed(machine->image, name)};
      PUSH(all, one);
      size_t at = all.count - 1;
      for (; at > 0 && all.data[at - 1].rank > one.rank; --at)
        all.data[at] = all.data[at - 1];
      all.data[at] = one;
    }
  }
  Cells none = {0};
  FOR_EACH (one, all) {
    machine->place = placeOf(one->function->op);
    none.count = 0;
    if (mlirBlockGetNumArguments(bodyOf(one->function->op)) > 0)
      endRun(machine, EndedUndefined, CODE("undefined-behaviour"),
             "@%S has parameters, but is called as one of the %s of globals", one->function->name,
             listName);
    machineCall(machine, one->function, &none);
  }
  free(none.data);
  free(all.data);
}

void machineStart(Machine *machine, unsigned salt) {
  memoryStart(&machine->memory, machine->image->forms.pointerWidth, salt);
  MlirLocation entry = machine->place;
  FOR_EACH (symbol, machine->image->symbols)
    place(machine, symbol);
  FOR_EACH (symbol, machine->image->symbols)
    if (!symbol->isFunction && symbol->address && !hasEnded(machine))
      initialise(machine, symbol);
  runRegistered(machine, "llvm.mlir.global_ctors", "ctors", 1);
  machine->place = entry;
}

void machineFinish(Machine *machine) {
  runRegistered(machine, "llvm.mlir.global_dtors", "dtors", -1);
}
