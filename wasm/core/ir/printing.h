// Printing ops, blocks and the names of values.

#ifndef MLIR_LAB_CORE_IR_PRINTING_H
#define MLIR_LAB_CORE_IR_PRINTING_H

#include "mlir-c/IR.h"

/// web/lib/ir/printing.ts lists the switches in the same order.
enum {
  PrintGeneric = 1U << 0U,
  PrintDebugInfo = 1U << 1U,
  PrintPrettyDebugInfo = 1U << 2U,
  PrintLocalScope = 1U << 3U,
  PrintSkipRegions = 1U << 4U,
  PrintValueUsers = 1U << 5U,
};

/// Says that the names which values were last printed with may have changed.
void forgetValueNames(void);

#endif
