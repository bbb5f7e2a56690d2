#include "core/ir/modules.h"

#include "core/context.h"
#include "core/diagnostics.h"
#include "core/exports.h"
#include "core/ir/nesting.h"
#include "core/ir/printing.h"
#include "core/irdl/spellings.h"
#include "core/rewrite/access.h"
#include "core/rewrite/session.h"
#include "core/support/map.h"

Operations liveModules;

/// A job parses, rewrites, runs passes and prints. Each of these needs valid IR; one check will do.
static Map knownValid;

void rememberValid(MlirOperation op) {
  mapSet(&knownValid, pointerKey(op.ptr), 1);
  forgetValueNames();
}

void forgetValidityOf(MlirOperation op) { mapRemove(&knownValid, pointerKey(op.ptr)); }

void forgetValidity(void) {
  if (knownValid.count > 0)
    mapClear(&knownValid);
}

bool isKnownValid(MlirOperation op) { return mapGet(&knownValid, pointerKey(op.ptr)) != 0; }

/// An op's verifier trusts the ops around it: `func.return` reads its function's type.
static bool verifyAncestors(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  return !parent.ptr || (verifyAncestors(parent) && mlirOperationVerifyInvariants(parent));
}

bool ensureValid(MlirOperation op) {
  if (isKnownValid(op) || isKnownValid(topOf(op)))
    return true;
  if (!(verifyAncestors(op) && mlirOperationVerify(op)) && !errorIsPending())
    reportError(placeOf(op), "%O does not verify", op);
  if (!errorIsPending())
    rememberValid(op);
  return !errorIsPending();
}

MlirOperation parseUnverifiedModule(MlirStringRef source, MlirStringRef sourceName) {
  return checkNesting(source, sourceName) ? readModule(source, sourceName) : NO_OPERATION;
}

MlirOperation readModule(MlirStringRef source, MlirStringRef sourceName) {
  MlirLocation start = mlirLocationFileLineColGet(theContext, sourceName, 1, 1);
  MlirOperation wrapper = mlirModuleGetOperation(mlirModuleCreateEmpty(start));
  MlirBlock body = bodyOf(wrapper);
  if (mlirLogicalResultIsFailure(mlirBlockParseOperations(body, theContext, source, sourceName))) {
    if (!errorIsPending())
      reportError(start, "this text does not parse, and MLIR does not say where");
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
  MlirOperation module = parseUnverifiedModule(source, sourceName);
  if (module.ptr)
    ensureValid(module);
  return adoptModule(module);
}

MlirOperation labModuleCreate(MlirLocation location) {
  return adoptModule(mlirModuleGetOperation(mlirModuleCreateEmpty(location)));
}

MlirOperation labModuleClone(MlirOperation module) {
  return adoptModule(mlirOperationClone(module));
}

void labModuleDestroy(MlirOperation module) {
  if (!refuseDuringRewrite("dispose of a module") ||
      !checkNoPassRunsIn(module, "dispose of a module"))
    return;
  FOR_EACH (live, liveModules)
    if (live->ptr == module.ptr) {
      *live = liveModules.data[--liveModules.count];
      mlirOperationDestroy(module);
      return;
    }
}

void labOperationVerify(MlirOperation op) { ensureValid(op); }
