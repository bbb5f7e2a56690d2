// What PDL handles stand for: ops, values, types, attributes and ranges.

#ifndef MLIR_LAB_CORE_IR_PDL_VALUES_H
#define MLIR_LAB_CORE_IR_PDL_VALUES_H

#include "capi/Rewrite.h"
#include "core/boundary/types.h"
#include "core/support/arena.h"

static inline bool pdlIsRange(MlirPDLValueKind kind) {
  return kind == MlirPDLValueTypeRange || kind == MlirPDLValueValueRange;
}

/// Stands for an optional attribute that is not there, where null cannot: in PDL, and among the
/// parameters of a type. JavaScript gets `undefined` for it.
MlirAttribute absentAttribute(void);

/// True for null too.
bool isAbsent(MlirAttribute attribute);

/// Returns the kind of thing that a value of a pattern is a handle for.
MlirPDLValueKind pdlKindOf(MlirValue handle);

/// Returns the kinds of the results of a PDL or pdl_interp op.
const int32_t *pdlResultKinds(Arena *arena, MlirOperation op);

/// Returns a range of copies of `elements`, which lasts until pdlReleaseRanges.
MlirPDLValue pdlRange(MlirPDLValueKind kind, const void *elements, size_t count);
void pdlReleaseRanges(void);

ValueList pdlOperands(MlirOperation op);
ValueList pdlResults(MlirOperation op);

/// Returns group `index` of `all` as upstream finds it: by the op's segment sizes if it has them,
/// and otherwise everything from `index` on. Index -1 is the whole list.
MlirPDLValue pdlGroup(MlirOperation op, bool ofResults, ValueList all, int index, bool isRange);

/// Returns the type of a value or an attribute, or the types of a range of values.
MlirPDLValue pdlTypeOf(MlirPDLValue value);

/// Returns the type or the types in the attribute of a `pdl.type` or a `pdl.types`.
MlirPDLValue pdlTypeLiteral(MlirAttribute literal);

bool pdlEqual(MlirPDLValue first, MlirPDLValue second);

typedef void (*ValueNamer)(Text *text, MlirValue value);

/// Appends `value` for people to read; ranges go in parentheses.
void pdlDescribe(Text *text, MlirPDLValue value, ValueNamer appendName);

#endif
