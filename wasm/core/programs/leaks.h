// Memory that a program has allocated, has not freed, and has left no way to.

#ifndef MLIR_LAB_CORE_PROGRAMS_LEAKS_H
#define MLIR_LAB_CORE_PROGRAMS_LEAKS_H

#include "core/machine/machine.h"

/// Only the allocations at the locations in `places` count. Whatever `results`, an argument or a
/// global may point to is no leak.
void warnOfLeaks(Machine *machine, const Map *places, const Cells *results);

#endif
