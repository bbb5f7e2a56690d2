// Makes a counterexample smaller: fewer rows, then zeros, then ones and smaller numbers.

#ifndef MLIR_LAB_CORE_COMPARING_SHRINKING_H
#define MLIR_LAB_CORE_COMPARING_SHRINKING_H

#include "core/comparing/samples.h"

typedef enum Attempt { StillFails, NoLongerFails, OutOfTime } Attempt;

/// It ends when no one further step keeps the failure, or `attempt` is out of time.
void shrink(Sample *sample, Attempt (*attempt)(const Sample *, void *), void *userData);

#endif
