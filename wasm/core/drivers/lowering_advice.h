// What a pipeline lacks, or has in the wrong order, when a pass fails or a lowering leaves ops.

#ifndef MLIR_LAB_CORE_DRIVERS_LOWERING_ADVICE_H
#define MLIR_LAB_CORE_DRIVERS_LOWERING_ADVICE_H

#include "core/support/text.h"

/// The bundled `pass` of the pipeline `elements` has just failed on a copy of `before`. May append
/// nothing.
void adviseOnFailedPass(Text *advice, MlirStringRef pass, MlirStringRef elements,
                        MlirOperation before, bool leftValidIR);

#endif
