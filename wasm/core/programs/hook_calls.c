#include "core/programs/hook_calls.h"

#include "capi/Folding.h"
#include "core/boundary/exports.h"
#include "core/data/literals.h"
#include "core/definitions/definitions.h"
#include "core/definitions/meanings.h"
#include "core/ir/navigation.h"
#include "core/machine/foreign.h"
#include "core/machine/translation.h"
#include "core/programs/passing.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

/// About the time that they take, so that a limit of steps still ends a loop.
enum { STEPS_PER_HOOK = 1000, STEPS_PER_CELL = 50 };

typedef struct Evaluation {
  Machine *machine;
  const HookSite *site;
  HookCall call;
  Datums operands;
  VECTOR(View) views;
  /// The cells of what the regions use from outside.
  const Cell *captures;
  size_t captureCount;
  /// What the hook has handed over since it last ran a region.
  VECTOR(Text) literals;
} Evaluation;

static Passing passingOf(MlirType type) { return isBufferType(type) ? PassDescriptor : PassValue; }

static void clearLiterals(Evaluation *evaluation) {
  FOR_EACH (literal, evaluation->literals)
    free(literal->data);
  evaluation->literals.count = 0;
}

static bool readFromHook(Evaluation *evaluation, size_t position, MlirType type, const char *role,
                         size_t number, Datum *datum) {
  Text problem = {0};
  bool isRead =
      startDatumIn(evaluation->machine, datum, type) &&
      readLiteral(textRef(&evaluation->literals.data[position]), type, true, datum, &problem);
  if (!isRead && !hasEnded(evaluation->machine)) {
    blameHook(evaluation->call.hook, evaluation->call.place, "gave no %T as %s %d: %S", type, role,
              number, textRef(&problem));
    endRun(evaluation->machine, EndedByHook, NOT_REPORTED, "");
  }
  free(problem.data);
  return isRead && takeSteps(evaluation->machine, (uint64_t)datum->cells.count * STEPS_PER_CELL);
}

/// The caller of a function frees the descriptor of an unranked result, so all is on the heap.
static void giveAndFree(Machine *machine, Datum *datum, Cells *cells) {
  View view;
  size_t first = cells->count;
  if (!hasEnded(machine))
    giveDatum(machine, datum, passingOf(datum->type), (Placement){datum->type, false, BlockHeap},
              cells, &view);
  const Form *form = datum->isBuffer ? NULL : formOf(&machine->image->forms, datum->type);
  for (size_t i = first; form && i < cells->count; ++i)
    cells->data[i].bits &= leafAt(form, i - first)->mask;
  free(datum->cells.data);
}

static void giveConstant(Machine *machine, const HookSite *site, Cells *results) {
  MlirAttribute value = mlirValueGetConstant(mlirOperationGetResult(site->op, 0));
  MlirType type = mlirFunctionTypeGetResult(site->call.type, 0);
  Datum datum;
  if (!startDatumIn(machine, &datum, type))
    return;
  MlirType own = mlirAttributeGetType(value);
  if (datum.isBuffer && mlirTypeIsAShaped(own) && mlirShapedTypeGetRank(own) <= MAX_RANK) {
    datum.rank = mlirShapedTypeGetRank(own);
    for (size_t i = 0; i < datum.rank; ++i)
      datum.shape[i] = mlirShapedTypeGetDimSize(own, (intptr_t)i);
  }
  uint64_t count = cellsNeededBy(&datum);
  const Form whole = {.kind = FormArray, .element = datum.element, .cells = count};
  // One number stands for all only where the attribute says so.
  bool fits = count <= MOST_CELLS_OF_DATUM &&
              (datum.isBuffer ? mlirTypeIsAShaped(own) && shapeFits(&datum, type)
                              : mlirTypeIsAShaped(own) || count == 1) &&
              readConstant(value, &whole, &datum.cells);
  if (!fits)
    endRun(machine, EndedUnsupported, CODE("cannot-run"),
           "%O cannot be run: its value %A is no %T; give the op an 'evaluate' hook", site->op,
           value, type);
  for (size_t i = 0; fits && datum.cells.count < count; ++i) {
    Cell repeated = datum.cells.data[i];
    PUSH(datum.cells, repeated);
  }
  giveAndFree(machine, &datum, results);
}

static bool takeOperands(Evaluation *evaluation, const ForeignCall *call) {
  Machine *machine = evaluation->machine;
  MlirType type = evaluation->site->call.type;
  Cursor cursor = {call->arguments, call->leaves};
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(type) && !hasEnded(machine); ++i) {
    MlirType input = mlirFunctionTypeGetInput(type, i);
    Datum datum;
    View view = {0};
    if (takeDatum(machine, &cursor, input, passingOf(input), &datum, &view) &&
        isLeaf(datum.element) && !datum.isBuffer)
      expectValue(machine, datum.cells.data, "this op is given");
    takeSteps(machine, (uint64_t)datum.cells.count * STEPS_PER_CELL);
    PUSH(evaluation->operands, datum);
    PUSH(evaluation->views, view);
  }
  evaluation->captures = cursor.cells;
  evaluation->captureCount = call->arguments + call->count - cursor.cells;
  return takeSteps(machine, STEPS_PER_HOOK);
}

static bool isMemref(const Datum *datum) {
  return datum->isBuffer && !mlirTypeIsATensor(datum->type);
}

/// Only what the hook has changed is stored: a region, or another operand, may share the memory.
static void storeChanges(Evaluation *evaluation, size_t operand, const Datum *changed) {
  const Datum *old = &evaluation->operands.data[operand];
  const View *view = &evaluation->views.data[operand];
  if (changed->cells.count != old->cells.count) {
    blameHook(evaluation->call.hook, evaluation->call.place, "changed the shape of operand %d",
              operand);
    endRun(evaluation->machine, EndedByHook, NOT_REPORTED, "");
    return;
  }
  size_t each = old->element->cells;
  uint64_t size = formOf(&evaluation->machine->image->forms, old->element->type)->size;
  for (size_t i = 0; i < old->cells.count; ++i) {
    const Cell *was = &old->cells.data[i];
    const Cell *is = &changed->cells.data[i];
    if (is->flaw ? was->flaw : !was->flaw && was->bits == is->bits)
      continue;
    Datum element = {.element = old->element,
                     .cells = {changed->cells.data + (i / each * each), each, each}};
    View one = contiguousView(&element, addressOfElement(view, i / each, size));
    writeBuffer(evaluation->machine, &one, &element);
  }
}

/// The hook has handed over each result, and then what is in each memref.
static void takeAnswer(Evaluation *evaluation, Cells *results) {
  MlirType type = evaluation->site->call.type;
  size_t next = 0;
  for (; next < (size_t)mlirFunctionTypeGetNumResults(type); ++next) {
    Datum result = {0};
    if (readFromHook(evaluation, next, mlirFunctionTypeGetResult(type, (intptr_t)next), "result",
                     next, &result))
      giveAndFree(evaluation->machine, &result, results);
    else
      free(result.cells.data);
  }
  for (size_t i = 0; i < evaluation->operands.count; ++i) {
    const Datum *operand = &evaluation->operands.data[i];
    Datum changed = {0};
    if (isMemref(operand) &&
        readFromHook(evaluation, next++, operand->type, "operand", i, &changed))
      storeChanges(evaluation, i, &changed);
    free(changed.cells.data);
  }
}

static void evaluateByHook(Machine *machine, const HookSite *site, const ForeignCall *call,
                           Cells *results) {
  Evaluation evaluation = {.machine = machine, .site = site};
  evaluation.call = (HookCall){.hook = &opNamed(mlirOperationGetName(site->op))->evaluate,
                               .place = placeOf(site->op),
                               .detail = &evaluation};
  if (takeOperands(&evaluation, call)) {
    HostAnswer answer = callHook(&evaluation.call, (MlirPDLValue[]){opArgument(site->op)}, 1);
    if (answer == HostFailed)
      endRun(machine, EndedByHook, NOT_REPORTED, "");
    else if (!hasEnded(machine))
      takeAnswer(&evaluation, results);
  }
  releaseHookCall(&evaluation.call);
  clearLiterals(&evaluation);
  free(evaluation.literals.data);
  free(evaluation.views.data);
  datumsClear(&evaluation.operands);
}

static void runByHook(Machine *machine, const ForeignCall *call) {
  Cells results = {0};
  evaluateByHook(machine, call->callee->detail, call, &results);
  if (!hasEnded(machine))
    copyCells(call->results, results.data, results.count);
  free(results.data);
}

static void runConstant(Machine *machine, const ForeignCall *call) {
  Cells results = {0};
  giveConstant(machine, call->callee->detail, &results);
  if (!hasEnded(machine))
    copyCells(call->results, results.data, results.count);
  free(results.data);
}

static void runWithoutMeaning(Machine *machine, const ForeignCall *call) {
  const HookSite *site = call->callee->detail;
  endRun(machine, EndedUnsupported, CODE("op-without-meaning"),
         "%O cannot be run, as nothing says what it does; give the op an 'evaluate' hook, give its "
         "dialect a 'lowering' hook, or lower it first",
         site->op);
}

void bindHookSite(Image *image, const HookSite *site) {
  Symbol *symbol = symbolNamed(image, mlirIdentifierStr(site->call.name));
  Meaning meaning = meaningOf(site->op);
  symbol->detail = site;
  symbol->foreign = meaning == MeansHook       ? runByHook
                    : meaning == MeansConstant ? runConstant
                                               : runWithoutMeaning;
}

Json labEvaluationGetOperands(void) {
  const Evaluation *evaluation = hookCall->detail;
  Text *json = resultText();
  textFormat(json, "{\"operands\":");
  writeLiteralList(json, &evaluation->operands, LiteralJson);
  textFormat(json, ",\"memrefs\":[");
  for (size_t i = 0; i < evaluation->operands.count; ++i)
    if (isMemref(&evaluation->operands.data[i])) {
      textSeparate(json);
      textFormat(json, "%d", i);
    }
  textFormat(json, "]}");
  return textRef(json);
}

void labEvaluationHandOver(MlirStringRef literal) {
  Evaluation *evaluation = hookCall->detail;
  Text copy = {0};
  textAppend(literal, &copy);
  PUSH(evaluation->literals, copy);
}

bool labEvaluationPrint(MlirStringRef text) {
  Machine *machine = ((Evaluation *)hookCall->detail)->machine;
  printText(machine, &machine->printed, text);
  return !hasEnded(machine);
}

void labEvaluationTrap(MlirStringRef reason) {
  const Evaluation *evaluation = hookCall->detail;
  endRun(evaluation->machine, EndedUndefined, CODE("undefined-behaviour"),
         "%O is undefined here: %S", evaluation->site->op, reason);
}

static void runRegion(Evaluation *evaluation, StandIn region, Datums *yielded) {
  Machine *machine = evaluation->machine;
  Cells cells = {0};
  for (size_t i = 0; i < evaluation->literals.count; ++i) {
    Datum argument = {0};
    if (readFromHook(evaluation, i, mlirFunctionTypeGetInput(region.type, (intptr_t)i),
                     "the region's argument", i, &argument))
      giveAndFree(machine, &argument, &cells);
    else
      free(argument.cells.data);
  }
  clearLiterals(evaluation);
  for (size_t i = 0; i < evaluation->captureCount; ++i)
    PUSH(cells, evaluation->captures[i]);
  Symbol *function = symbolNamed(machine->image, mlirIdentifierStr(region.name));
  Leaves parameters = {0};
  Leaves results = {0};
  Datum unfit;
  MlirType unfitType = leavesOfSignature(machine->image, function, &parameters, &results);
  if (unfitType.ptr && startDatumIn(machine, &unfit, unfitType))
    endRun(machine, EndedUnsupported, CODE("cannot-run"), "%T is too large to be passed",
           unfitType);
  if (takeSteps(machine, STEPS_PER_HOOK) && machineCall(machine, function, &cells)) {
    Cursor cursor = {cells.data, results.data};
    for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(region.type) && !hasEnded(machine);
         ++i) {
      MlirType type = mlirFunctionTypeGetResult(region.type, i);
      Datum datum;
      View view;
      takeDatum(machine, &cursor, type, passingOf(type), &datum, &view);
      PUSH(*yielded, datum);
    }
  }
  free(parameters.data);
  free(results.data);
  free(cells.data);
}

Json labEvaluationRunRegion(uint32_t index) {
  Evaluation *evaluation = hookCall->detail;
  StandIn region = evaluation->site->regions[index];
  Datums yielded = {0};
  if (region.name.ptr)
    runRegion(evaluation, region, &yielded);
  Text *json = resultText();
  if (hasEnded(evaluation->machine))
    textFormat(json, "null");
  else
    writeLiteralList(json, &yielded, LiteralJson);
  datumsClear(&yielded);
  return textRef(json);
}
