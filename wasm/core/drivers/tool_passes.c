#include "core/drivers/tool_passes.h"

#include "capi/Tool.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"

static MlirToolPassFlags flags;
static bool isPrepared;

void labToolPreparePasses(bool verifyEach, bool dumpPassPipeline, MlirIdentifier printBefore,
                          MlirIdentifier printAfter, bool printBeforeAll, bool printAfterAll,
                          bool printAfterChange, bool printAfterFailure, bool printModuleScope) {
  flags = (MlirToolPassFlags){.verifyEach = verifyEach,
                              .dumpPassPipeline = dumpPassPipeline,
                              .printBefore = mlirIdentifierStr(printBefore),
                              .printAfter = mlirIdentifierStr(printAfter),
                              .printBeforeAll = printBeforeAll,
                              .printAfterAll = printAfterAll,
                              .printAfterChange = printAfterChange,
                              .printAfterFailure = printAfterFailure,
                              .printModuleScope = printModuleScope};
  isPrepared = true;
}

bool toolTakesPasses(MlirPassManager manager) {
  if (!isPrepared)
    return false;
  isPrepared = false;
  if (!mlirToolConfigurePasses(manager, flags))
    reportError(CODE("invalid-pipeline"), NO_LOCATION, "the reproducer's pipeline cannot be read");
  return true;
}

bool toolVerifiesEachPass(void) { return flags.verifyEach; }
