// What follows the name of a user's type or attribute. A type comes and goes as a TypeAttr.

#ifndef MLIR_LAB_CORE_FORMATS_KINDS_H
#define MLIR_LAB_CORE_FORMATS_KINDS_H

#include "core/definitions/definitions.h"

/// Returns null after an error. `type` is an attribute's, or null. `text` is all of the body, or
/// null where only the parser can tell its end.
MlirAttribute parseKindBody(MlirAsmParser parser, const KindDefinition *kind, MlirType type,
                            const MlirStringRef *text);

void printKindBody(MlirAsmPrinter printer, const KindDefinition *kind, MlirAttribute instance);

#endif
