// What building ops needs beyond MlirOperationState.

#ifndef MLIR_LAB_CAPI_BUILDING_H
#define MLIR_LAB_CAPI_BUILDING_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The record of an op that a loaded dialect defines. It lasts as long as the context.
typedef struct MlirRegisteredName {
  const void *ptr;
} MlirRegisteredName;

/// Returns null if there is none.
MlirRegisteredName mlirRegisteredNameLookup(MlirContext context, MlirStringRef name);

/// As mlirOperationCreate, without its search for the name and its copies. It only borrows the
/// lists of `state`, infers no types, and makes `nRegions` empty regions.
MlirOperation mlirOperationCreateRegistered(MlirRegisteredName name,
                                            const MlirOperationState *state);

/// Sets the properties of `op` from a dictionary, or emits an error and returns false.
bool mlirOperationSetProperties(MlirOperation op, MlirAttribute properties);

/// Returns a property of `op` in the form of an attribute, or null.
MlirAttribute mlirOperationGetProperty(MlirOperation op, MlirStringRef name);

/// Returns whether each inherent attribute that `op` has is of the kind that ODS declares.
bool mlirOperationInherentAttributesAreValid(MlirOperation op);

/// Returns the case of a `unary_fn` or a `binary_fn`; for anything else, or null, the empty string.
MlirStringRef mlirLinalgAttrGetFunctionName(MlirAttribute attribute);

/// Returns the number of operands that the body of a named linalg op expects.
intptr_t mlirLinalgNamedOpGetNumOperands(MlirOperation op);

/// Returns the type that stands for an operand of this type in the body of a linalg op.
MlirType mlirLinalgGetBodyArgumentType(MlirType operandType);

/// Runs the region builder of a named linalg op, whose region must be empty. Unlike
/// mlirLinalgFillBuiltinNamedOpRegion, it gives a vector operand the argument that the parser does.
void mlirLinalgNamedOpFillBody(MlirOperation op);

#ifdef __cplusplus
}
#endif

#endif
