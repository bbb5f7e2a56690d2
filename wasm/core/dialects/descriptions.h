// Reading a definition from its description: a dictionary attribute, written by
// web/lib/definitions/ods/descriptions.ts, in which a missing entry is zero.

#ifndef MLIR_LAB_CORE_DIALECTS_DESCRIPTIONS_H
#define MLIR_LAB_CORE_DIALECTS_DESCRIPTIONS_H

#include "core/definitions/definitions.h"

typedef MlirAttribute Description;

Description entryOf(Description description, const char *key);
int64_t numberIn(Description description, const char *key);
MlirStringRef stringIn(Description description, const char *key);

OpDefinition *readOp(Description description);
KindDefinition *readKind(Description description);
DialectDefinition *readDialect(Description description);

/// Returns the signature of an op that ODS defines.
MlirOpSignature *readSignature(const OpDefinition *op, Description description);

#endif
