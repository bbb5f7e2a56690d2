// The functions of C that a program may call. None of them reaches outside the machine.

#include "core/machine/foreign.h"

#include "core/machine/access.h"

#define ARGUMENT(index) (call->arguments[index].low)

static void giveBlock(const ForeignCall *call, const Block *block) {
  call->results->low = block ? block->address : 0;
}

static void runMalloc(Machine *machine, const ForeignCall *call) {
  giveBlock(call, allocate(machine, BlockHeap, ARGUMENT(0)));
}

static void runAlignedAlloc(Machine *machine, const ForeignCall *call) {
  giveBlock(call, allocateAligned(machine, BlockHeap, ARGUMENT(1), ARGUMENT(0)));
}

static void runCalloc(Machine *machine, const ForeignCall *call) {
  uint64_t size = saturatingProduct(ARGUMENT(0), ARGUMENT(1));
  giveBlock(call, allocate(machine, BlockHeap, size));
  fillBytes(machine, call->results->low, (Cell){0}, size);
}

static void runFree(Machine *machine, const ForeignCall *call) {
  Block *block = ARGUMENT(0) ? heapBlockAt(machine, ARGUMENT(0)) : NULL;
  if (block)
    release(machine, block);
}

static void runRealloc(Machine *machine, const ForeignCall *call) {
  const Block *old = ARGUMENT(0) ? heapBlockAt(machine, ARGUMENT(0)) : NULL;
  uint64_t kept = !old ? 0 : old->size < ARGUMENT(1) ? old->size : ARGUMENT(1);
  giveBlock(call, allocate(machine, BlockHeap, ARGUMENT(1)));
  if (!hasEnded(machine) && copyBytes(machine, call->results->low, ARGUMENT(0), kept, false))
    runFree(machine, call);
}

static void runCopy(Machine *machine, const ForeignCall *call) {
  copyBytes(machine, ARGUMENT(0), ARGUMENT(1), ARGUMENT(2),
            stringIs(call->callee->name, "memmove"));
  call->results->low = ARGUMENT(0);
}

static void runMemset(Machine *machine, const ForeignCall *call) {
  fillBytes(machine, ARGUMENT(0), call->arguments[1], ARGUMENT(2));
  call->results->low = ARGUMENT(0);
}

static void runStrlen(Machine *machine, const ForeignCall *call) {
  Text string = {0};
  loadString(machine, ARGUMENT(0), UINT64_MAX, &string);
  call->results->low = string.count;
  free(string.data);
}

static void runStrcmp(Machine *machine, const ForeignCall *call) {
  Text first = {0};
  Text second = {0};
  if (loadString(machine, ARGUMENT(0), UINT64_MAX, &first) &&
      loadString(machine, ARGUMENT(1), UINT64_MAX, &second)) {
    PUSH(first, '\0');
    PUSH(second, '\0');
    call->results->bits = strcmp(first.data, second.data);
  }
  free(first.data);
  free(second.data);
}

static void runPuts(Machine *machine, const ForeignCall *call) {
  Text string = {0};
  loadString(machine, ARGUMENT(0), UINT64_MAX, &string);
  if (stringIs(call->callee->name, "puts"))
    PUSH(string, '\n');
  printText(machine, &machine->printed, textRef(&string));
  call->results->low = string.count;
  free(string.data);
}

static void runPutchar(Machine *machine, const ForeignCall *call) {
  char letter = (char)ARGUMENT(0);
  if (allowPrinting(machine, call->arguments))
    printText(machine, &machine->printed, mlirStringRefCreate(&letter, 1));
  call->results->low = (uint8_t)letter;
}

/// Nothing is held back.
static void runFlush(Machine *machine, const ForeignCall *call) { (void)machine, (void)call; }

static void runAbs(Machine *machine, const ForeignCall *call) {
  (void)machine;
  SignedBits number = signedOf(call->leaves[0], call->arguments->bits);
  call->results->bits = number < 0 ? -number : number;
}

static void runAbort(Machine *machine, const ForeignCall *call) {
  (void)call;
  endRun(machine, EndedUndefined, CODE("program-aborted"), "the program calls abort");
}

static void runExit(Machine *machine, const ForeignCall *call) {
  machine->ending.exitCode = (uint8_t)ARGUMENT(0);
  endRun(machine, EndedByExit, NOT_REPORTED, "");
}

const LibraryFunction cFunctions[] = {
    {"malloc", "i:i", runMalloc},
    {"aligned_alloc", "ii:i", runAlignedAlloc},
    {"calloc", "ii:i", runCalloc},
    {"realloc", "ii:i", runRealloc},
    {"free", "i:", runFree},
    {"memcpy", "iii:i", runCopy},
    {"memmove", "iii:i", runCopy},
    {"memset", "iIi:i", runMemset},
    {"strlen", "i:i", runStrlen},
    {"strcmp", "ii:i", runStrcmp},
    {"printf", "i.:i", runPrintf},
    {"puts", "i:i", runPuts},
    {"putchar", "I:i", runPutchar},
    {"fflush", "i:i", runFlush},
    {"abs", "i:i", runAbs},
    {"labs", "i:i", runAbs},
    {"abort", ":", runAbort},
    {"exit", "i:", runExit},
    // The runner libraries' names for some of them.
    {"printString", "i:", runPuts},
    {"mlirAlloc", "i:i", runMalloc},
    {"mlirAlignedAlloc", "ii:i", runAlignedAlloc},
    {"mlirFree", "i:", runFree},
    {"mlirAlignedFree", "i:", runFree},
    {"_mlir_memref_to_llvm_alloc", "i:i", runMalloc},
    {"_mlir_memref_to_llvm_aligned_alloc", "ii:i", runAlignedAlloc},
    {"_mlir_memref_to_llvm_free", "i:", runFree},
    {0},
};
