#include "core/machine/foreign.h"

#include "core/machine/libm.h"
#include "core/machine/translation.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum { STEPS_PER_CALL = 16 };

static bool makeRoom(Machine *machine, Text *output, size_t length) {
  machine->steps += length;
  if (machine->printed.count + machine->printedToStderr.count + (uint64_t)length >
      MOST_PRINTED_BYTES)
    return endRun(machine, EndedTooLong, CODE("too-much-output"),
                  "the program prints more than %d bytes", MOST_PRINTED_BYTES);
  RESERVE(*output, output->count + length + 1);
  return !hasEnded(machine);
}

void printText(Machine *machine, Text *output, MlirStringRef text) {
  if (makeRoom(machine, output, text.length))
    textAppend(text, output);
}

void printFormatted(Machine *machine, Text *output, const char *format, ...) {
  va_list arguments;
  va_list again;
  va_start(arguments, format);
  va_copy(again, arguments);
  size_t length = vsnprintf(NULL, 0, format, arguments);
  if (makeRoom(machine, output, length))
    output->count += vsnprintf(output->data + output->count, length + 1, format, again);
  va_end(again);
  va_end(arguments);
}

void printFloat(Machine *machine, Text *output, double number) {
  printFormatted(machine, output, "%g", isnan(number) && machine->isCompared ? NAN : number);
}

bool allowPrinting(Machine *machine, const Cell *cell) {
  if (machine->isCompared)
    return expectValue(machine, cell, "this prints");
  if (cell->flaw && !machine->printedFlaw.ptr)
    machine->printedFlaw = currentOp(machine);
  return true;
}

static void runMathFunction(Machine *machine, const ForeignCall *call) {
  (void)machine;
  bool isOnFloats = false;
  const MathFunction *function = mathFunctionCalled(call->callee->name, &isOnFloats);
  const Form *form = call->leaves[0];
  const Cell *last = &call->arguments[call->count - 1];
  double first = numberOf(form, call->arguments->bits);
  *call->results =
      (Cell){.bits = bitsOfDouble(form, function->ofOne
                                            ? function->ofOne(first)
                                            : function->ofTwo(first, numberOf(form, last->bits))),
             .flaw = last->flaw ? last->flaw : call->arguments->flaw};
}

static LibraryFunction libraryFunctionNamed(MlirStringRef name) {
  const LibraryFunction *const lists[] = {cFunctions, runnerFunctions};
  for (size_t i = 0; i < sizeof lists / sizeof *lists; ++i)
    for (const LibraryFunction *function = lists[i]; function->name; ++function)
      if (stringIs(name, function->name))
        return *function;
  bool isOnFloats = false;
  const MathFunction *math = mathFunctionCalled(name, &isOnFloats);
  if (!math)
    return memrefFunctionNamed(name);
  const char *signature = isOnFloats ? "FF:f" : "DD:d";
  return (LibraryFunction){math->name, signature + (math->ofOne != NULL), runMathFunction};
}

static bool leafFits(const Form *leaf, char letter) {
  switch (tolower(letter)) {
  case 'i':
    return leaf->kind != FormFloat && leaf->width <= 64;
  case 'f':
    return leaf->kind == FormFloat && leaf->width == 32;
  case 'd':
    return leaf->kind == FormFloat && leaf->width == 64;
  case 'h':
    return leaf->width == 16;
  default:
    return false;
  }
}

/// A result that is not declared is dropped.
static bool fitsSignature(const char *signature, const ForeignCall *call, const Form *result) {
  size_t count = strcspn(signature, ".:");
  bool fits = signature[count] == '.' ? call->count >= count : call->count == count;
  for (size_t i = 0; fits && i < count; ++i)
    fits = leafFits(call->leaves[i], signature[i]);
  return fits && (call->resultCount == 0 ||
                  (call->resultCount == 1 && leafFits(result, strchr(signature, ':')[1])));
}

static void describeSignature(Text *text, const char *signature) {
  textFormat(text, "(");
  for (const char *letter = signature; *letter; ++letter) {
    static const char letters[] = "ifdh.:";
    static const char *const names[] = {
        "integer or pointer", "f32", "f64", "16 bits", "...", ") -> "};
    bool follows = letter != signature && *letter != ':' && letter[-1] != ':';
    textFormat(text, "%s%s", follows ? ", " : "",
               names[strchr(letters, tolower(*letter)) - letters]);
  }
  textFormat(text, signature[strlen(signature) - 1] == ':' ? "()" : "");
}

static void runLibraryFunction(Machine *machine, const ForeignCall *call) {
  const LibraryFunction *function = call->callee->detail;
  if (!fitsSignature(function->signature, call, machine->current->to)) {
    Text wanted = {0};
    describeSignature(&wanted, function->signature);
    endRun(machine, EndedUndefined, CODE("undefined-behaviour"),
           "this call does not fit the library's @%S, which has the type %S", call->callee->name,
           textRef(&wanted));
    free(wanted.data);
    return;
  }
  for (size_t i = 0; i < call->count && isalpha(function->signature[i]); ++i)
    if (islower(function->signature[i]) &&
        !expectValue(machine, &call->arguments[i], "this call is given"))
      return;
  function->run(machine, call);
  if (call->resultCount > 0)
    call->results->bits &= machine->current->to->mask;
}

static bool resolve(Machine *machine, Symbol *callee) {
  LibraryFunction function = libraryFunctionNamed(callee->name);
  if (!function.run) {
    endRun(machine, EndedUnsupported, CODE("missing-symbol"),
           "this calls @%S, which has no body, and is no function of C or of MLIR's runner "
           "libraries that can be run here",
           callee->name);
    noteOnEnding(machine, callee->op, "it is declared here");
    return false;
  }
  callee->detail = arenaCopy(&machine->image->arena, &function, 1, sizeof function);
  callee->foreign = runLibraryFunction;
  return true;
}

void callForeign(Machine *machine, Symbol *callee, Instruction *call, const Operand *operands,
                 size_t count) {
  if (!callee->foreign && !resolve(machine, callee))
    return;
  Leaves leaves = {0};
  for (size_t i = 0; i < count; ++i)
    for (uint64_t cell = 0; cell < operands[i].form->cells; ++cell)
      PUSH(leaves, leafAt(operands[i].form, cell));
  // The function may call back into the machine, which moves the registers and `transit`.
  Cell *cells = calloc(leaves.count + call->resultCells + 1, sizeof *cells);
  copyCells(cells, machine->transit.data, leaves.count);
  ForeignCall foreign = {callee,           cells, leaves.data, leaves.count, cells + leaves.count,
                         call->resultCells};
  machine->steps += STEPS_PER_CALL;
  callee->foreign(machine, &foreign);
  if (!hasEnded(machine))
    copyCells(machine->own + call->result, foreign.results, call->resultCells);
  free(cells);
  free(leaves.data);
}
