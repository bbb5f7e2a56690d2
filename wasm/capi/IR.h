// Access to the IR that mlir-c/IR.h lacks.

#ifndef MLIR_LAB_CAPI_IR_H
#define MLIR_LAB_CAPI_IR_H

#include "mlir-c/Diagnostics.h"
#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Sets whether an op's diagnostics carry a note that prints the op.
void mlirContextSetPrintOperationOnDiagnostic(MlirContext context, bool enable);

/// Return the name under which the kind of a type or attribute is registered ("builtin.integer").
MlirStringRef mlirTypeGetKindName(MlirType type);
MlirStringRef mlirAttributeGetKindName(MlirAttribute attribute);

/// Returns null for an attribute that has no type, where mlirAttributeGetType gives `none`.
MlirType mlirAttributeGetTypeOrNull(MlirAttribute attribute);

/// Parses bytecode, or text that is followed by a NUL, to the end of `block`. Verifies nothing.
MlirLogicalResult mlirBlockParseOperations(MlirBlock block, MlirContext context,
                                           MlirStringRef source, MlirStringRef sourceName);

/// Finds the first file position inside `location`.
bool mlirLocationFindFileLineCol(MlirLocation location, MlirStringRef *file, unsigned *line,
                                 unsigned *column);

/// Returns the number of locations that a fused location holds, and 1 for any other.
intptr_t mlirLocationGetNumFused(MlirLocation location);

MlirLocation mlirValueGetLocation(MlirValue value);
void mlirOperationSetLocation(MlirOperation op, MlirLocation location);

MlirOperation mlirOperationGetPreviousInBlock(MlirOperation op);
MlirOperation mlirRegionGetParentOperation(MlirRegion region);
MlirOperation mlirBlockGetLastOperation(MlirBlock block);
MlirBlock mlirBlockGetPreviousInRegion(MlirBlock block);

/// Calls `callback` with each op that has `block` as a successor.
void mlirBlockForEachUser(MlirBlock block, void (*callback)(MlirOperation, void *), void *userData);

/// Verifies what can be said of `op` without looking into its regions.
bool mlirOperationVerifyInvariants(MlirOperation op);

/// Both ops must be in the same block.
bool mlirOperationIsBeforeInBlock(MlirOperation op, MlirOperation other);

/// Prints the users of each value in a comment.
void mlirOpPrintingFlagsPrintValueUsers(MlirOpPrintingFlags flags);

/// Like `mlirOperationPrintWithFlags`, which calls back for every token.
void mlirOperationPrintBuffered(MlirOperation op, MlirOpPrintingFlags flags,
                                MlirStringCallback callback, void *userData);

/// Returns the inherent and the discardable attributes of `op` as one dictionary.
MlirAttribute mlirOperationGetAttributeDictionary(MlirOperation op);

typedef enum MlirOperationTrait {
  MlirOperationTraitAlwaysSpeculatable,
  MlirOperationTraitConstantLike,
  MlirOperationTraitIsolatedFromAbove,
  MlirOperationTraitOperandSegments,
  MlirOperationTraitResultSegments,
  MlirOperationTraitSymbolTable,
  MlirOperationTraitTerminator,
} MlirOperationTrait;

bool mlirOperationHasTrait(MlirOperation op, MlirOperationTrait trait);

/// Visits `op` and the ops inside it in the order in which a rewriter erases them.
void mlirOperationWalkInErasureOrder(MlirOperation op, void (*callback)(MlirOperation, void *),
                                     void *userData);

/// Returns whether two ops, with all inside them, differ in nothing but their locations.
bool mlirOperationIsEquivalent(MlirOperation first, MlirOperation second);

/// ODS refuses a value by its position and, last, its type. For other diagnostics this returns
/// null.
MlirType mlirDiagnosticGetRefusedType(MlirDiagnostic diagnostic, size_t *position);

/// Returns the Levenshtein distance between two strings.
unsigned mlirStringRefEditDistance(MlirStringRef first, MlirStringRef second);

/// Returns whether the op has a property of this name, be it an attribute or not.
bool mlirOperationHasProperty(MlirOperation op, MlirStringRef name);

#ifdef __cplusplus
}
#endif

#endif
