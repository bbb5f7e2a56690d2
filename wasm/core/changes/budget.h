// Ending rewrites that would never end, and naming who kept them going.

#ifndef MLIR_LAB_CORE_CHANGES_BUDGET_H
#define MLIR_LAB_CORE_CHANGES_BUDGET_H

#include "mlir-c/IR.h"

/// Stands for a limit that grows with the size of the IR.
enum { DEFAULT_BUDGET = -1 };

/// So many operands and results count as one step.
enum { SIZE_PER_STEP = 16 };

void budgetStart(MlirOperation root, int32_t maxRewrites);

/// Raises the default limit for a lowering, which may unroll one op into very many.
void budgetAllowExpansion(void);

/// Counts a step by `actor` ("pattern", "the folder of") `name`. Returns false if it is one too
/// many.
bool budgetCharge(const char *actor, MlirIdentifier name, MlirLocation place);

/// Counts the size of a new op against the default budget, as a pattern can double it in each step.
void budgetChargeSize(size_t size);

bool budgetIsSpent(void);

/// Warns that rewriting did not converge: in `iterations` scans of the IR, or within the budget.
void budgetReportLoop(int iterations);

#endif
