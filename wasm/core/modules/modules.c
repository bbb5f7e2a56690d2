#include "core/modules/modules.h"

#include "capi/Uses.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/nesting.h"
#include "core/ir/outside_users.h"
#include "core/irdl/spellings.h"
#include "core/syntax/parse_errors.h"
#include "core/verification/verification.h"

Operations liveModules;

MlirOperation readModule(MlirStringRef source, MlirStringRef sourceName) {
  MlirLocation start = mlirLocationFileLineColGet(theContext, sourceName, 1, 1);
  MlirOperation wrapper = mlirModuleGetOperation(mlirModuleCreateEmpty(start));
  MlirBlock body = bodyOf(wrapper);
  DiagnosticCode outer = codeUpstreamAs(CODE("mlir-parser"));
  MlirLogicalResult parsed = mlirBlockParseOperations(body, theContext, source, sourceName);
  codeUpstreamAs(outer);
  if (mlirLogicalResultIsFailure(parsed)) {
    if (!errorIsPending())
      reportError(CODE("mlir-parser"), start,
                  "this text does not parse, and MLIR does not say where");
    mlirOperationDestroy(wrapper);
    return NO_OPERATION;
  }

  respellIRDL(wrapper);
  MlirOperation first = mlirBlockGetFirstOperation(body);
  if (!isNamed(first, "builtin.module") || mlirOperationGetNextInBlock(first).ptr)
    return wrapper;
  mlirOperationRemoveFromParent(first);
  mlirOperationDestroy(wrapper);
  return first;
}

/// Returns null after an error.
static MlirOperation attempt(Reading *reading, bool verifies) {
  beginReading(reading);
  MlirOperation module = readModule(textToParse(reading), reading->sourceName);
  endReading(reading);
  if (!module.ptr) {
    explainParseError(reading);
    return module;
  }
  if (reportDroppedProperties(reading) && (!verifies || ensureValid(module)))
    return module;
  noteForeignSpellings(reading);
  mlirOperationDestroy(module);
  return NO_OPERATION;
}

/// Text is respelled only if upstream cannot read all of it, so valid text costs nothing more.
static MlirOperation parseModule(MlirStringRef source, MlirStringRef sourceName, bool verifies) {
  if (!checkNesting(source, sourceName))
    return NO_OPERATION;
  SuspendedDiagnostics earlier = diagnosticsSuspend();
  Reading reading = {.source = source, .sourceName = sourceName};
  MlirOperation module = NO_OPERATION;
  // A second attempt would find the names of its resources taken by the first.
  bool hasResources = stringContains(source, "dense_resource");
  if (!hasResources)
    module = attempt(&reading, verifies);
  bool isWhole = module.ptr && reading.droppedProperties.count == 0;
  if (!isWhole && (respell(source, &reading.respelling) || hasResources)) {
    if (module.ptr)
      mlirOperationDestroy(module);
    diagnosticsDiscard();
    module = attempt(&reading, verifies);
    if (module.ptr)
      warnOfOmissions(&reading);
  }
  freeReading(&reading);
  diagnosticsResume(earlier);
  return module;
}

MlirOperation parseUnverifiedModule(MlirStringRef source, MlirStringRef sourceName) {
  return parseModule(source, sourceName, false);
}

MlirOperation adoptModule(MlirOperation module) {
  if (!module.ptr)
    return module;
  if (errorIsPending()) {
    mlirOperationDestroy(module);
    return NO_OPERATION;
  }
  PUSH(liveModules, module);
  return module;
}

MlirOperation labModuleParse(MlirStringRef source, MlirStringRef sourceName) {
  return adoptModule(parseModule(source, sourceName, true));
}

MlirOperation labModuleCreate(MlirLocation location) {
  return adoptModule(mlirModuleGetOperation(mlirModuleCreateEmpty(location)));
}

MlirOperation labModuleClone(MlirOperation module) {
  MlirOperation clone = mlirOperationCloneWithUses(module);
  if (!isSelfContained(clone))
    reportError(CODE("cannot-clone"), NO_LOCATION,
                "cannot clone the module while it uses a value of an erased op; "
                "clone it before the erasure, or once the users are gone too");
  return adoptModule(clone);
}

void disposeOfModule(MlirOperation module) {
  FOR_EACH (live, liveModules)
    if (live->ptr == module.ptr) {
      *live = liveModules.data[--liveModules.count];
      mlirOperationDestroy(module);
      return;
    }
}
