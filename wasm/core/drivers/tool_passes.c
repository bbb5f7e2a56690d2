#include "core/drivers/tool_passes.h"

#include "capi/Tool.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"

static MlirToolPassFlags flags;
static bool isPrepared;
static Text dumps;

void appendFileAsJson(MlirStringRef name, MlirStringRef text, void *json) {
  textSeparate(json);
  textFormat(json, "[%j,%j]", name, text);
}

void labToolPreparePasses(bool verifyEach, bool dumpPassPipeline, bool passStatistics,
                          bool statisticsAsList) {
  flags.verifyEach = verifyEach;
  flags.dumpPassPipeline = dumpPassPipeline;
  flags.passStatistics = passStatistics;
  flags.statisticsAsList = statisticsAsList;
  isPrepared = true;
}

void labToolPrepareDumps(MlirIdentifier before, MlirIdentifier after, bool beforeAll, bool afterAll,
                         bool afterChange, bool afterFailure, bool moduleScope, bool asTree) {
  flags.printBefore = mlirIdentifierStr(before);
  flags.printAfter = mlirIdentifierStr(after);
  flags.printBeforeAll = beforeAll;
  flags.printAfterAll = afterAll;
  flags.printAfterChange = afterChange;
  flags.printAfterFailure = afterFailure;
  flags.printModuleScope = moduleScope;
  flags.printToTree = asTree ? appendFileAsJson : NULL;
  flags.userData = &dumps;
}

Json labToolGetDumps(void) {
  Text *json = resultText();
  textFormat(json, "[%S]", textRef(&dumps));
  return textRef(json);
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
