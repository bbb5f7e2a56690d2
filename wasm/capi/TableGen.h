// Reading ODS and DRR with the classes that mlir-tblgen reads them with.

#ifndef MLIR_LAB_CAPI_TABLE_GEN_H
#define MLIR_LAB_CAPI_TABLE_GEN_H

#include "mlir-c/Diagnostics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirTableGenListener {
  /// The line is 0 where there is no place.
  void (*report)(MlirDiagnosticSeverity severity, MlirStringRef file, unsigned line,
                 unsigned column, MlirStringRef message);
  void (*reads)(MlirStringRef record, MlirStringRef file, unsigned line, unsigned column);
} MlirTableGenListener;

/// Gives `callback` the dialects and rules in `source` as JSON, in the form that
/// web/lib/definitions/ods/records.ts declares. The ops of dialects that `context` knows are left
/// out, unless a rule names them.
///
/// TableGen ends the process over many mistakes, after it has reported them.
bool mlirTableGenDescribe(MlirContext context, MlirStringRef source, MlirStringRef sourceName,
                          MlirTableGenListener listener, MlirStringCallback callback,
                          void *userData);

#ifdef __cplusplus
}
#endif

#endif
