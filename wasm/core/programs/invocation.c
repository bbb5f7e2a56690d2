#include "core/programs/invocation.h"

#include "core/boundary/diagnostics.h"
#include "core/programs/convention.h"
#include "core/programs/leaks.h"
#include "mlir-c/BuiltinTypes.h"

typedef struct Invocation {
  Program *program;
  const Request *request;
  Machine machine;
  Signature signature;
  size_t parameters;
  size_t results;
  /// Both have an entry for each parameter, and then for each result.
  Slot *slots;
  View *views;
  Observation seen;
} Invocation;

/// A function that is not yet in the llvm dialect says itself which layout it wants.
static MlirType layoutOf(const Invocation *invocation, size_t position, MlirType declared) {
  MlirType own = invocation->program->type;
  bool isLowered = isNamed(invocation->program->function, "llvm.func");
  MlirType type = !isLowered && position < (size_t)mlirFunctionTypeGetNumInputs(own)
                      ? mlirFunctionTypeGetInput(own, (intptr_t)position)
                      : declared;
  return isBufferType(type) && isBufferType(declared) ? type : declared;
}

static bool haveSameElements(MlirType first, MlirType second) {
  Datum one;
  Datum other;
  return !isBufferType(first) || !isBufferType(second) ||
         (datumStart(&one, first) && datumStart(&other, second) &&
          one.element->lowered.ptr == other.element->lowered.ptr &&
          mlirShapedTypeHasRank(first) == mlirShapedTypeHasRank(second) && one.rank == other.rank);
}

/// A descriptor does not tell what its elements are.
static bool elementsAreKept(const Invocation *invocation) {
  MlirType own = invocation->program->type;
  MlirType declared = invocation->request->declared;
  bool areKept = true;
  for (size_t i = 0; i < invocation->parameters; ++i) {
    MlirType type = mlirFunctionTypeGetInput(declared, (intptr_t)i);
    areKept &= haveSameElements(type, layoutOf(invocation, i, type));
  }
  if ((size_t)mlirFunctionTypeGetNumResults(own) == invocation->results)
    for (intptr_t i = 0; (size_t)i < invocation->results; ++i)
      areKept &= haveSameElements(mlirFunctionTypeGetResult(declared, i),
                                  mlirFunctionTypeGetResult(own, i));
  return areKept;
}

static bool refuseChangedType(Invocation *invocation) {
  return endRun(&invocation->machine, EndedUnsupported, CODE("cannot-run"),
                "its type changed from %T to %T", invocation->request->declared,
                invocation->program->type);
}

static bool plan(Invocation *invocation) {
  const Request *request = invocation->request;
  Program *program = invocation->program;
  Machine *machine = &invocation->machine;
  Signature *signature = &invocation->signature;
  *signature = (Signature){request->declared, request->arguments,
                           .aliases = request->guide ? request->guide->aliases.data : NULL};
  Datum ignored;
  for (intptr_t i = 0; (size_t)i < invocation->results; ++i)
    if (!startDatumIn(machine, &ignored, mlirFunctionTypeGetResult(request->declared, i)))
      return false;
  MlirType unfit = leavesOfSignature(program->image, program->entry, &signature->parameters,
                                     &signature->results);
  if (unfit.ptr && !startDatumIn(machine, &ignored, unfit))
    return false;
  if (!unfit.ptr && elementsAreKept(invocation) && findConvention(signature, invocation->slots))
    return true;
  if (program->type.ptr == request->declared.ptr)
    return endRun(machine, EndedUnsupported, CODE("cannot-run"),
                  "values of the type %T cannot be passed", unfit.ptr ? unfit : program->type);
  return refuseChangedType(invocation);
}

static bool give(Invocation *invocation, const Datum *datum, size_t slot, size_t position,
                 Cells *cells) {
  MlirType layout = layoutOf(invocation, position, datum->type);
  if (isBufferType(datum->type) && !shapeFits(datum, layout))
    return endRun(&invocation->machine, EndedUnsupported, CODE("cannot-run"),
                  "parameter %d has become %T, which does not fit every %T", position, layout,
                  datum->type);
  Placement placement = {layout, invocation->request->isPadded, BlockArgument};
  return giveDatum(&invocation->machine, datum, invocation->slots[slot].passing, placement, cells,
                   &invocation->views[slot]);
}

static bool giveOutParameter(Invocation *invocation, size_t result, size_t position, Cells *cells) {
  const Observation *guide = invocation->request->guide;
  Datum empty;
  datumStart(&empty, mlirFunctionTypeGetResult(invocation->request->declared, (intptr_t)result));
  if (guide && result < guide->results.count)
    empty = guide->results.data[result];
  empty.cells = (Cells){0};
  return cellsNeededBy(&empty) <= MOST_CELLS_OF_DATUM
             ? give(invocation, &empty, invocation->parameters + result, position, cells)
             : endRun(&invocation->machine, EndedUnsupported, CODE("cannot-run"),
                      "result %d has become a parameter, whose size is not known", result);
}

static bool giveArguments(Invocation *invocation, Cells *cells) {
  size_t position = 0;
  for (; position < invocation->parameters; ++position)
    if (!give(invocation, &invocation->request->arguments->data[position], position, position,
              cells))
      return false;
  for (size_t i = 0; i < invocation->results; ++i)
    if (invocation->slots[invocation->parameters + i].route == RouteOutParameter &&
        !giveOutParameter(invocation, i, position++, cells))
      return false;
  if (cells->count != invocation->signature.parameters.count)
    return refuseChangedType(invocation);
  for (size_t i = 0; i < cells->count; ++i)
    cells->data[i].bits &= invocation->signature.parameters.data[i]->mask;
  return true;
}

static int argumentBehind(const Invocation *invocation, const View *view) {
  for (size_t i = 0; view->aligned && i < invocation->parameters; ++i) {
    const View *argument = &invocation->views[i];
    if (argument->aligned == view->aligned && argument->offset == view->offset &&
        haveSameShape(argument, view))
      return (int)i;
  }
  return -1;
}

static void takeResults(Invocation *invocation, const Cells *cells) {
  Machine *machine = &invocation->machine;
  Cursor cursor = {cells->data, invocation->signature.results.data};
  for (size_t i = 0; i < invocation->results && !hasEnded(machine); ++i) {
    MlirType type = mlirFunctionTypeGetResult(invocation->request->declared, (intptr_t)i);
    Slot slot = invocation->slots[invocation->parameters + i];
    View *view = &invocation->views[invocation->parameters + i];
    Datum result;
    if (slot.route == RouteDropped)
      *view = invocation->views[invocation->signature.aliases[i]];
    if (slot.route == RouteDirect)
      takeDatum(machine, &cursor, type, slot.passing, &result, view);
    else if (datumStart(&result, type))
      readBuffer(machine, view, &result);
    PUSH(invocation->seen.results, result);
    PUSH(invocation->seen.aliases, argumentBehind(invocation, view));
    if (hasEnded(machine))
      noteOnEnding(machine, invocation->program->function, "while its result %d is read", i);
  }
}

static void takeArguments(Invocation *invocation) {
  Machine *machine = &invocation->machine;
  for (size_t i = 0; i < invocation->parameters; ++i) {
    Datum left = invocation->request->arguments->data[i];
    left.cells = (Cells){0};
    const Block *block = blockAround(&machine->memory, invocation->views[i].allocated);
    if (!left.isBuffer || mlirTypeIsATensor(left.type))
      left.element = NULL;
    else if (block && block->bytes)
      readBuffer(machine, &invocation->views[i], &left);
    else
      left.isFreed = true;
    PUSH(invocation->seen.arguments, left);
  }
}

static void takeVariables(Invocation *invocation) {
  Machine *machine = &invocation->machine;
  FOR_EACH (variable, *invocation->request->variables) {
    const Symbol *symbol = symbolNamed(machine->image, mlirIdentifierStr(variable->name));
    Datum left = {0};
    if (symbol && symbol->address && startDatumIn(machine, &left, variable->type)) {
      View view = contiguousView(&left, symbol->address);
      const Form *element = formOf(&machine->image->forms, left.element->type);
      if (countElements(&view) * element->size ==
          blockAround(&machine->memory, symbol->address)->size)
        readBuffer(machine, &view, &left);
      else
        endRun(machine, EndedUnsupported, CODE("cannot-run"), "the size of @%S has changed",
               symbol->name);
    }
    PUSH(invocation->seen.variables, left);
  }
}

/// Two runs have different addresses. All that they share is which argument a pointer leads into.
static void forgetAddresses(const Invocation *invocation, Datums *datums) {
  FOR_EACH (datum, *datums)
    for (size_t i = 0; i < datum->cells.count; ++i) {
      Cell *cell = &datum->cells.data[i];
      if (!cell->low || leafAt(datum->element, i % datum->element->cells)->kind != FormPointer)
        continue;
      const Block *block = blockAround(&invocation->machine.memory, cell->low);
      uint64_t known = 1;
      for (size_t argument = 0; block && argument < invocation->parameters; ++argument)
        if (invocation->views[argument].allocated == block->address)
          known = ((argument + 1ULL) << 32U) + (cell->low - block->address);
      cell->low = known;
    }
}

static void warnOfFlaws(Invocation *invocation, const Cells *results) {
  Machine *machine = &invocation->machine;
  if (machine->printedFlaw.ptr)
    reportWarning(
        CODE("uninitialised-value"), placeOf(machine->printedFlaw),
        "this prints a value that is uninitialised or poison; natively it may be anything");
  if (!hasEnded(machine))
    warnOfLeaks(machine, &invocation->program->allocations, results);
}

static void run(Invocation *invocation) {
  Machine *machine = &invocation->machine;
  Cells cells = {0};
  machineStart(machine, invocation->request->salt);
  if (!hasEnded(machine) && giveArguments(invocation, &cells) &&
      machineCall(machine, invocation->program->entry, &cells)) {
    takeResults(invocation, &cells);
    takeArguments(invocation);
    if (machine->isCompared)
      takeVariables(invocation);
    machineFinish(machine);
  }
  if (!machine->isCompared) {
    warnOfFlaws(invocation, &cells);
  } else if (!hasEnded(machine)) {
    forgetAddresses(invocation, &invocation->seen.results);
    forgetAddresses(invocation, &invocation->seen.arguments);
    forgetAddresses(invocation, &invocation->seen.variables);
  }
  free(cells.data);
}

static Invocation invocationOf(Program *program, const Request *request) {
  Invocation invocation = {program, request, .parameters = request->arguments->count,
                           .results = mlirFunctionTypeGetNumResults(request->declared)};
  invocation.machine = (Machine){.image = program->image,
                                 .limits = request->limits,
                                 .isCompared = request->variables != NULL,
                                 .place = placeOf(program->function)};
  invocation.slots = calloc(invocation.parameters + invocation.results + 1, sizeof(Slot));
  invocation.views = calloc(invocation.parameters + invocation.results + 1, sizeof(View));
  return invocation;
}

static void invocationDestroy(Invocation *invocation) {
  machineDestroy(&invocation->machine);
  free(invocation->signature.parameters.data);
  free(invocation->signature.results.data);
  free(invocation->slots);
  free(invocation->views);
}

Observation invoke(Program *program, const Request *request) {
  Invocation invocation = invocationOf(program, request);
  Machine *machine = &invocation.machine;
  if (plan(&invocation))
    run(&invocation);
  Observation seen = invocation.seen;
  seen.ending = machine->ending;
  seen.printed = machine->printed;
  seen.printedToStderr = machine->printedToStderr;
  seen.steps = machine->steps;
  machine->ending = (Ending){0};
  machine->printed = machine->printedToStderr = (Text){0};
  invocationDestroy(&invocation);
  return seen;
}

bool canInvoke(Program *program, const Request *request) {
  Invocation invocation = invocationOf(program, request);
  bool fits = plan(&invocation);
  invocationDestroy(&invocation);
  return fits;
}

void observationDestroy(Observation *observation) {
  endingDestroy(&observation->ending);
  free(observation->printed.data);
  free(observation->printedToStderr.data);
  free(observation->aliases.data);
  datumsClear(&observation->results);
  datumsClear(&observation->arguments);
  datumsClear(&observation->variables);
}
