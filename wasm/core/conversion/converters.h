// Type converters live in JavaScript, behind one callback each. Given a type, that returns what it
// becomes; given a type and values, it materializes.

#ifndef MLIR_LAB_CORE_CONVERSION_CONVERTERS_H
#define MLIR_LAB_CORE_CONVERSION_CONVERTERS_H

#include "capi/Conversion.h"
#include "core/boundary/types.h"

MlirTypeConverterCallbacks converterCallbacks(CallbackId callback);

/// The caller destroys the result.
MlirTypeConverter converterCreate(CallbackId callback);

/// Returns one that lasts until `convertersRelease`, or null for callback 0.
MlirTypeConverter converterFor(CallbackId callback);
void convertersRelease(void);

#endif
