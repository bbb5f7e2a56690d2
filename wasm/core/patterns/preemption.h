// Telling the user when a folder gets to an op before a pattern can, so that the pattern never
// runs.

#ifndef MLIR_LAB_CORE_PATTERNS_PREEMPTION_H
#define MLIR_LAB_CORE_PATTERNS_PREEMPTION_H

#include "core/boundary/types.h"
#include "core/ir/navigation.h"
#include "core/patterns/pattern_set.h"

/// A folder has changed `op`, which had `operands`, or is about to replace it.
void preemptionNoteFold(MlirOperation op, ValueList operands, bool isReplaced);

void preemptionNoteApplied(const Pattern *pattern, const Operations *newOps);

/// Warns of each pattern that lost an op to a folder and was applied to no other, and starts
/// afresh.
void preemptionReport(void);

#endif
