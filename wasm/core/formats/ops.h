// The custom syntax of a user's ops.

#ifndef MLIR_LAB_CORE_FORMATS_OPS_H
#define MLIR_LAB_CORE_FORMATS_OPS_H

#include "core/definitions/definitions.h"

/// Gives MlirParsedNothing for an IRDL op that has no format.
MlirParsed parseDefinedOp(const OpDefinition *definition, MlirAsmParser parser);

/// `op` is valid.
void printDefinedOp(const OpDefinition *definition, MlirOperation op, MlirAsmPrinter printer,
                    MlirStringRef defaultDialect);

/// The anchor of an optional group if it is a unit attribute that the group's other elements stand
/// for; otherwise null.
const Element *impliedAnchorOf(const OpDefinition *definition, const Element *group);

/// The same for a clause of an `oilist`.
const Element *impliedAttributeOf(const OpDefinition *definition, const Element *clause);

#endif
