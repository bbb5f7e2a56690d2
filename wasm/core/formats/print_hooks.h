// Printers that are written in JavaScript.

#ifndef MLIR_LAB_CORE_FORMATS_PRINT_HOOKS_H
#define MLIR_LAB_CORE_FORMATS_PRINT_HOOKS_H

#include "core/definitions/definitions.h"

/// Calls the hook of a `custom` directive with the op, type or attribute that is being printed.
void printCustom(MlirAsmPrinter printer, const Element *directive, MlirPDLValue subject);

/// A hook that looks at the text of its own op must not be called again for that.
bool isBeingPrintedByHook(MlirOperation op);

#endif
