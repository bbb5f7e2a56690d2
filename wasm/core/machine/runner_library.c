// MLIR's `libmlir_c_runner_utils`. Upstream's own code cannot serve: it takes the host's pointers.

#include "core/machine/foreign.h"

#include "core/ir/context.h"
#include "core/machine/access.h"
#include "core/machine/views.h"
#include "mlir-c/BuiltinTypes.h"

#include <inttypes.h>

static void runPrintNumber(Machine *machine, const ForeignCall *call) {
  MlirStringRef name = call->callee->name;
  Bits bits = call->arguments->bits;
  if (!allowPrinting(machine, call->arguments))
    return;
  if (stringIs(name, "printI64") || stringIs(name, "printU64")) {
    printFormatted(machine, &machine->printed, stringIs(name, "printI64") ? "%" PRId64 : "%" PRIu64,
                   (uint64_t)bits);
    return;
  }
  const Form *form = stringIs(name, "printF16")    ? plainFormOf(mlirF16TypeGet(theContext))
                     : stringIs(name, "printBF16") ? plainFormOf(mlirBF16TypeGet(theContext))
                                                   : call->leaves[0];
  printFloat(machine, &machine->printed, numberOf(form, bits));
}

static void runPrintPunctuation(Machine *machine, const ForeignCall *call) {
  MlirStringRef name = call->callee->name;
  printText(machine, &machine->printed,
            stringRef(stringIs(name, "printOpen")    ? "( "
                      : stringIs(name, "printClose") ? " )"
                      : stringIs(name, "printComma") ? ", "
                                                     : "\n"));
}

static void runPrintFlops(Machine *machine, const ForeignCall *call) {
  printFormatted(machine, &machine->printedToStderr, "%f GFLOPS\n",
                 numberOf(call->leaves[0], call->arguments->bits) / 1e9);
}

/// Time is a nanosecond for each step, so that a run gives the same whenever it is repeated.
static uint64_t nanoseconds(Machine *machine) {
  if (machine->isCompared)
    endRun(machine, EndedUnsupported, CODE("cannot-run"), "this reads the clock");
  return machine->steps;
}

static void runClock(Machine *machine, const ForeignCall *call) {
  call->results->bits =
      bitsOfDouble(plainFormOf(mlirF64TypeGet(theContext)), (double)nanoseconds(machine) / 1e9);
}

static void runNanoTime(Machine *machine, const ForeignCall *call) {
  call->results->low = nanoseconds(machine);
}

static void runMemrefCopy(Machine *machine, const ForeignCall *call) {
  uint64_t size = call->arguments[0].low;
  View source;
  View target;
  if (!loadUnrankedView(machine, call->arguments[1].low, &source) ||
      !loadUnrankedView(machine, call->arguments[2].low, &target))
    return;
  if (!haveSameShape(&source, &target)) {
    endRun(machine, EndedUndefined, CODE("shape-mismatch"),
           "this copies between memrefs of different shapes");
    return;
  }
  for (uint64_t i = 0, count = countElements(&source); i < count && takeSteps(machine, 4); ++i)
    copyBytes(machine, addressOfElement(&target, i, size), addressOfElement(&source, i, size), size,
              true);
}

const LibraryFunction runnerFunctions[] = {
    {"printI64", "I:", runPrintNumber},
    {"printU64", "I:", runPrintNumber},
    {"printF16", "H:", runPrintNumber},
    {"printBF16", "H:", runPrintNumber},
    {"printF32", "F:", runPrintNumber},
    {"printF64", "D:", runPrintNumber},
    {"printOpen", ":", runPrintPunctuation},
    {"printClose", ":", runPrintPunctuation},
    {"printComma", ":", runPrintPunctuation},
    {"printNewline", ":", runPrintPunctuation},
    {"printFlops", "D:", runPrintFlops},
    {"rtclock", ":d", runClock},
    {"_mlir_ciface_nanoTime", ":i", runNanoTime},
    {"memrefCopy", "iii:", runMemrefCopy},
    {0},
};
