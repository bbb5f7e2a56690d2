// Values in memory. Whatever returns false has ended the run.

#ifndef MLIR_LAB_CORE_MACHINE_ACCESS_H
#define MLIR_LAB_CORE_MACHINE_ACCESS_H

#include "core/machine/machine.h"

bool loadValue(Machine *machine, uint64_t address, const Form *form, Cell *cells);
bool storeValue(Machine *machine, uint64_t address, const Form *form, const Cell *cells);

/// Goes through `cells` as often as the form needs.
bool storeRepeating(Machine *machine, uint64_t address, const Form *form, const Cells *cells);

/// Gives the cells that the bytes of a value have as another form of that size.
void reinterpret(Machine *machine, const Form *from, const Cell *cells, const Form *to,
                 Cell *result);

bool fillBytes(Machine *machine, uint64_t address, Cell byte, uint64_t size);
bool copyBytes(Machine *machine, uint64_t to, uint64_t from, uint64_t size, bool mayOverlap);

/// Appends the bytes before the next NUL, but no more than `most`.
bool loadString(Machine *machine, uint64_t address, uint64_t most, Text *text);

#endif
