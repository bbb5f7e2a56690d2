// Calls of functions that a module only declares: those of C, and of MLIR's runner libraries.

#ifndef MLIR_LAB_CORE_MACHINE_FOREIGN_H
#define MLIR_LAB_CORE_MACHINE_FOREIGN_H

#include "core/machine/machine.h"

struct ForeignCall {
  const Symbol *callee;
  /// A cell for each leaf of the arguments, and its form.
  const Cell *arguments;
  const Form *const *leaves;
  size_t count;
  /// They begin as zeros.
  Cell *results;
  size_t resultCount;
};

typedef struct LibraryFunction {
  const char *name;
  /// A letter for each parameter, and after a colon one for the result: `i` is an integer or a
  /// pointer, `f` an f32, `d` an f64, `h` has 16 bits. A capital may lack a value, and dots stand
  /// for any further arguments.
  const char *signature;
  Foreign run;
} LibraryFunction;

/// Each list ends with a function that has no name.
extern const LibraryFunction cFunctions[], runnerFunctions[];

/// For the families `printMemref...` and `verifyMemRef...`. Its `run` is null for any other name.
LibraryFunction memrefFunctionNamed(MlirStringRef name);

void runPrintf(Machine *machine, const ForeignCall *call);

/// The arguments are in `transit`.
void callForeign(Machine *machine, Symbol *callee, Instruction *call, const Operand *operands,
                 size_t count);

/// Appends to one of the machine's two outputs, unless that goes beyond the limit.
void printText(Machine *machine, Text *output, MlirStringRef text);
__attribute__((format(printf, 3, 4))) void printFormatted(Machine *machine, Text *output,
                                                          const char *format, ...);

/// As "%g" does.
void printFloat(Machine *machine, Text *output, double number);

/// A cell without a value is printed as it happens to be. Returns false if the run has ended.
bool allowPrinting(Machine *machine, const Cell *cell);

#endif
