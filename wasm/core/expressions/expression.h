// The predicates, builders and transformers of ODS and DRR, as trees that JavaScript puts together
// from the C++ that it recognises. Evaluating one is safe on any arguments.

#ifndef MLIR_LAB_CORE_EXPRESSIONS_EXPRESSION_H
#define MLIR_LAB_CORE_EXPRESSIONS_EXPRESSION_H

#include "core/expressions/data.h"

/// Call it between `dataBegin` and `dataEnd`. `place` is for the failure of a hook.
Datum evaluateExpression(const Expression *expression, const Datum *arguments, size_t count,
                         MlirLocation place);

/// True also if `test` is null, or depends on C++ that has no hook. `op` may be null.
bool mayHold(const Expression *test, Datum subject, MlirOperation op);

/// Returns the default of an attribute or a parameter; null if it has none, or that is not known.
MlirAttribute defaultOf(const Field *field);

#endif
