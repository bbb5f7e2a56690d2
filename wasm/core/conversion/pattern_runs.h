// Runs the user's patterns within the attempts of a conversion, and holds them to its rules.

#ifndef MLIR_LAB_CORE_CONVERSION_PATTERN_RUNS_H
#define MLIR_LAB_CORE_CONVERSION_PATTERN_RUNS_H

#include "core/patterns/attempt.h"

extern const Stepping conversionStepping;

#endif
