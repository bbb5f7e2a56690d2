// A module in the llvm dialect, as the machine runs it: its layout and its symbols.

#ifndef MLIR_LAB_CORE_MACHINE_IMAGE_H
#define MLIR_LAB_CORE_MACHINE_IMAGE_H

#include "core/data/datum.h"
#include "core/support/text.h"

typedef struct Machine Machine;
typedef struct Routine Routine;
typedef struct ForeignCall ForeignCall;

/// Stands for a function that has no body.
typedef void (*Foreign)(Machine *machine, const ForeignCall *call);

typedef struct Symbol {
  MlirOperation op;
  MlirStringRef name;
  bool isFunction;
  /// A function is translated when it is first called.
  Routine *routine;
  Foreign foreign;
  /// For whoever has set `foreign`.
  const void *detail;
  /// In the present run; 0 for a global that nothing defines.
  uint64_t address;
} Symbol;

typedef struct Image {
  MlirOperation module;
  TargetLayout layout;
  bool isBigEndian;
  Forms forms;
  VECTOR(Symbol) symbols;
  Map symbolNumbers;
  Arena arena;
} Image;

/// Returns null after an error about the module's layout. The module must not change afterwards.
Image *imageCreate(MlirOperation module);
void imageDestroy(Image *image);

/// Returns null if there is none.
Symbol *symbolNamed(const Image *image, MlirStringRef name);

/// The value of an attribute that the op is known to have.
int64_t integerAttribute(MlirOperation op, const char *name);

/// Appends the numbers of a constant, fitted to the leaves of `form` as LLVM IR would have them. A
/// splat gives only a part, which is to be repeated. Returns false if they cannot be read.
bool readConstant(MlirAttribute value, const Form *form, Cells *cells);

#endif
