// Loading dialects from IRDL. Each way first gathers the definitions in a module of its own.

#include "capi/Registration.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/dialects/irdl_checks.h"
#include "core/dialects/models.h"
#include "core/ir/context.h"
#include "core/ir/validity.h"
#include "core/irdl/definitions.h"
#include "core/irdl/embedded.h"
#include "core/irdl/signatures.h"
#include "core/irdl/spellings.h"
#include "core/modules/modules.h"
#include "core/support/map.h"
#include "core/verification/verification.h"
#include "mlir-c/Dialect/IRDL.h"

typedef enum Occasion { AtOnce, OnFirstUse, ForAProgram } Occasion;

/// Copies of the definitions that were loaded, and of those that were found to have no effect.
static Operations loadedDefinitions;
static Operations ignoredDefinitions;

/// The names of the dialects that a program brought along. Asking for those again is no mistake.
static Map broughtAlong;

static MlirWalkResult findDefinition(MlirOperation op, void *definitions) {
  if (!stringStartsWith(nameOf(op), "irdl."))
    return MlirWalkResultAdvance;
  PUSH(*(Operations *)definitions, op);
  return MlirWalkResultSkip;
}

/// Moves the outermost ops of IRDL out of `from`, which is then only fit to be destroyed.
static MlirOperation takeDefinitions(MlirOperation from) {
  MlirOperation module = mlirModuleGetOperation(mlirModuleCreateEmpty(placeOf(from)));
  Operations definitions = {0};
  mlirOperationWalk(from, findDefinition, &definitions, MlirWalkPreOrder);
  FOR_EACH (op, definitions) {
    mlirOperationRemoveFromParent(*op);
    mlirBlockAppendOwnedOperation(bodyOf(module), *op);
  }
  free(definitions.data);
  return module;
}

/// The text may use the very dialects that it defines.
static MlirOperation parseLeniently(MlirStringRef source, MlirStringRef sourceName) {
  bool allowed = mlirContextGetAllowUnregisteredDialects(theContext);
  mlirContextSetAllowUnregisteredDialects(theContext, true);
  MlirOperation module = parseUnverifiedModule(source, sourceName);
  mlirContextSetAllowUnregisteredDialects(theContext, allowed);
  return module;
}

static uint64_t keyOf(MlirOperation dialect) {
  return pointerKey(identifier(symbolName(dialect)).ptr);
}

static bool isAmong(MlirOperation dialect, const Operations *definitions) {
  FOR_EACH (definition, *definitions)
    if (mlirOperationIsEquivalent(*definition, dialect))
      return true;
  return false;
}

static bool isSettled(MlirOperation dialect, Occasion occasion) {
  if (!mlirContextIsKnownDialect(theContext, symbolName(dialect)))
    return false;
  bool isSame = isAmong(dialect, &loadedDefinitions);
  if (occasion != ForAProgram)
    return isSame && mapGet(&broughtAlong, keyOf(dialect));
  // A job reads its input more than once.
  if (isSame || isAmong(dialect, &ignoredDefinitions))
    return true;
  reportWarning(CODE_WITH("duplicate-dialect", {"dialect", symbolName(dialect)}), placeOf(dialect),
                "this definition has no effect: another dialect named '%S' already exists",
                symbolName(dialect));
  PUSH(ignoredDefinitions, mlirOperationClone(dialect));
  return true;
}

/// Returns whether anything is left to load.
static bool dropSettled(MlirOperation module, Occasion occasion) {
  for (MlirOperation next = mlirBlockGetFirstOperation(bodyOf(module)); next.ptr;) {
    MlirOperation dialect = next;
    next = mlirOperationGetNextInBlock(dialect);
    if (isSettled(dialect, occasion))
      mlirOperationDestroy(dialect);
  }
  respellIRDL(module);
  forgetValidityOf(module);
  return mlirBlockGetFirstOperation(bodyOf(module)).ptr != NULL;
}

static void forEachDialect(MlirOperation module, void (*visit)(MlirOperation dialect)) {
  Operations ops = collectOperations(module, MlirWalkPreOrder);
  FOR_EACH (op, ops)
    if (isNamed(*op, "irdl.dialect"))
      visit(*op);
  free(ops.data);
}

static void attachModels(MlirOperation dialect) { attachModelsOf(symbolName(dialect)); }

static bool load(MlirOperation module) {
  DiagnosticCode outer = codeUpstreamAs(CODE("mlir-irdl"));
  MlirLogicalResult loaded = mlirLoadIRDLDialects(mlirModuleFromOperation(module));
  codeUpstreamAs(outer);
  return mlirLogicalResultIsSuccess(loaded);
}

static void loadOnFirstUse(void *module) {
  // Upstream has one check of its own left, whose error no Finding must hide.
  SuspendedDiagnostics suspended = diagnosticsSuspend();
  if (load((MlirOperation){module}))
    forEachDialect((MlirOperation){module}, attachModels);
  diagnosticsResume(suspended);
}

/// From here on every use of the name loads the dialects, so what was checked stays true.
static void registerLoader(MlirOperation dialect) {
  mlirContextRegisterDialectLoader(theContext, symbolName(dialect), loadOnFirstUse,
                                   topOf(dialect).ptr);
}

static void record(MlirOperation dialect) {
  PUSH(loadedDefinitions, mlirOperationClone(dialect));
  recordSignatures(dialect);
}

static void markBroughtAlong(MlirOperation dialect) { mapSet(&broughtAlong, keyOf(dialect), 1); }

/// Takes over `module`, which holds verified definitions alone.
static void define(MlirOperation module, Occasion occasion) {
  if (!mlirBlockGetFirstOperation(bodyOf(module)).ptr)
    reportWarning(CODE("no-dialect-defined"), placeOf(module),
                  "there is no irdl.dialect here, so nothing is loaded");
  respellForLoading(module);
  bool defined = dropSettled(module, occasion) && checkContextMayChange("load a dialect") &&
                 ensureValid(module) && checkDefinitions(module) &&
                 (occasion == OnFirstUse || load(module));
  if (defined) {
    forEachDialect(module, record);
    forEachDialect(module, occasion == OnFirstUse ? registerLoader : attachModels);
  }
  if (defined && occasion == ForAProgram)
    forEachDialect(module, markBroughtAlong);
  if (!defined || occasion != OnFirstUse)
    mlirOperationDestroy(module);
}

static bool checkAllAreDialects(MlirOperation module) {
  FOR_OPERATIONS (op, bodyOf(module))
    if (!isNamed(op, "irdl.dialect"))
      return reportError(CODE("invalid-irdl"), placeOf(op), "%O must stand inside an irdl.dialect",
                         op);
  return true;
}

/// Takes over `whole`, and returns whether it had other ops. Those go before anything loads, since
/// loading frees the records of the names that they have as unregistered ops.
static bool defineFrom(MlirOperation whole, Occasion occasion) {
  MlirOperation module = takeDefinitions(whole);
  Operations rest = collectOperations(whole, MlirWalkPreOrder);
  bool hasOtherOps = false;
  FOR_EACH (op, rest)
    hasOtherOps |= !isNamed(*op, "builtin.module");
  free(rest.data);

  if (ensureValid(module) && checkAllAreDialects(module)) {
    mlirOperationDestroy(whole);
    define(module, occasion);
  } else {
    // Invalid definitions may share values with the rest, and so must go with it.
    mlirBlockAppendOwnedOperation(bodyOf(module), whole);
    mlirOperationDestroy(module);
  }
  return hasOtherOps;
}

void labLoadIRDL(MlirOperation module) {
  if (checkContextMayChange("load a dialect") && ensureValid(module))
    defineFrom(mlirOperationClone(module), AtOnce);
}

bool labLoadIRDLText(MlirStringRef source, MlirStringRef sourceName, bool onFirstUse) {
  if (!checkContextMayChange("load a dialect"))
    return false;
  MlirOperation whole = parseLeniently(source, sourceName);
  return whole.ptr && defineFrom(whole, onFirstUse ? OnFirstUse : AtOnce);
}

static bool isUsed(MlirOperation module, MlirStringRef uses, MlirStringRef companions) {
  FOR_OPERATIONS (dialect, bodyOf(module))
    if (mentionsDialect(uses, symbolName(dialect)) ||
        mentionsDialect(companions, symbolName(dialect)))
      return true;
  return false;
}

void labLoadEmbeddedIRDL(MlirStringRef source, MlirStringRef sourceName, MlirStringRef companions) {
  SplitText split = splitDefinitions(source);
  MlirOperation module =
      split.hasDialect ? parseLeniently(textRef(&split.definitions), sourceName) : NO_OPERATION;
  // Definitions that nothing uses are IR like any other, and need not be fit to load.
  if (module.ptr && isUsed(module, textRef(&split.uses), companions))
    defineFrom(module, ForAProgram);
  else if (module.ptr)
    mlirOperationDestroy(module);
  free(split.definitions.data);
  free(split.uses.data);
}
