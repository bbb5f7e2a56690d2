// The bundled dialects and passes, and what a context knows of them.

#ifndef MLIR_LAB_CAPI_REGISTRATION_H
#define MLIR_LAB_CAPI_REGISTRATION_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Adds the bundled dialects, with the external models that the bundled passes use.
void mlirRegisterBundledDialects(MlirDialectRegistry registry);

/// Calls `callback` with the name of each dialect that has just loaded. Dynamic dialects are left
/// out: they are still empty then.
void mlirDialectRegistryOnDialectLoaded(MlirDialectRegistry registry,
                                        void (*callback)(MlirStringRef name));

/// Makes `load` the way in which the dialect `name`, which must be new, loads on first use.
void mlirContextRegisterDialectLoader(MlirContext context, MlirStringRef name,
                                      void (*load)(void *userData), void *userData);

/// Neither of these loads anything.
bool mlirContextIsLoadedDialect(MlirContext context, MlirStringRef name);
bool mlirContextIsKnownDialect(MlirContext context, MlirStringRef name);

/// Makes the bundled passes known to pipeline parsing.
void mlirRegisterBundledPasses(void);

/// Calls `callback` with the name of each dialect that is loaded or can be.
void mlirContextForEachDialectName(MlirContext context, MlirStringCallback callback,
                                   void *userData);

/// Calls `callback` with the name of each op of the loaded dialects.
void mlirContextForEachOperationName(MlirContext context, MlirStringCallback callback,
                                     void *userData);

/// Returns whether the loaded dialect of this name accepts ops that it has not registered.
bool mlirContextDialectAllowsUnknownOperations(MlirContext context, MlirStringRef dialect);

/// Returns whether a loaded dialect has a type or an attribute of this name ("builtin.integer").
bool mlirContextIsRegisteredType(MlirContext context, MlirStringRef name);
bool mlirContextIsRegisteredAttribute(MlirContext context, MlirStringRef name);

/// Return how many operands or results the traits of an op fix, or -1 if they leave it open.
int mlirOperationNameGetFixedNumOperands(MlirContext context, MlirStringRef name);
int mlirOperationNameGetFixedNumResults(MlirContext context, MlirStringRef name);

/// An op that is not registered may be one.
bool mlirOperationNameMayBeTerminator(MlirContext context, MlirStringRef name);

/// Returns whether the op divides its operands into groups by `operandSegmentSizes`.
bool mlirOperationNameHasOperandSegments(MlirContext context, MlirStringRef name);

#ifdef __cplusplus
}
#endif

#endif
