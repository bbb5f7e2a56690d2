// Upstream aborts on some definitions, and leaves a dialect half loaded after others. Everything
// that can go wrong is therefore checked before the load begins.

#include "core/ir/irdl.h"

#include "capi/Registration.h"
#include "core/context.h"
#include "core/diagnostics.h"
#include "core/exports.h"
#include "core/interfaces/models.h"
#include "core/ir/modules.h"
#include "core/rewrite/pattern_set.h"
#include "core/support/map.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/Dialect/IRDL.h"

static Map operationsWithResults;

bool irdlOperationHasResults(MlirStringRef name) {
  return mapGet(&operationsWithResults, pointerKey(identifier(name).ptr)) != 0;
}

static MlirStringRef symbolName(MlirOperation op) {
  return mlirStringAttrGetValue(attributeOf(op, "sym_name"));
}

/// Loading frees the record of each op name that was in use as an unregistered one.
static bool checkNameIsUnused(MlirOperation dialect) {
  MlirStringRef name = symbolName(dialect);
  MlirOperation user = NO_OPERATION;
  FOR_EACH (module, liveModules) {
    Operations ops = collectOperations(*module, MlirWalkPreOrder);
    FOR_EACH (op, ops)
      if (!user.ptr && mlirStringRefEqual(dialectOfName(nameOf(*op)), name))
        user = *op;
    free(ops.data);
  }
  if (!user.ptr && !frozenPatternsUseDialect(name))
    return true;
  reportError(placeOf(dialect),
              "cannot load dialect '%S' while %s its ops as unregistered ones; load it first", name,
              user.ptr ? "a module holds" : "frozen patterns name");
  if (user.ptr)
    reportNote(placeOf(user), "%O is here", user);
  return false;
}

static bool checkDialect(MlirOperation dialect, Map *defined) {
  MlirStringRef name = symbolName(dialect);
  uint64_t key = pointerKey(identifier(name).ptr);
  if (mapGet(defined, key) || mlirContextIsKnownDialect(theContext, name))
    return reportError(placeOf(dialect),
                       "a dialect named '%S' already exists; give this one another name, or load "
                       "it in a new context",
                       name);
  mapSet(defined, key, 1);
  return checkNameIsUnused(dialect);
}

static bool checkBase(MlirOperation base) {
  MlirAttribute attribute = attributeOf(base, "base_name");
  if (!attribute.ptr)
    return true;
  MlirStringRef written = mlirStringAttrGetValue(attribute);
  MlirStringRef name = mlirStringRefCreate(written.data + 1, written.length - 1);
  bool isType = written.data[0] == '!';
  loadDialectOfName(name);
  if (isType ? mlirContextIsRegisteredType(theContext, name)
             : mlirContextIsRegisteredAttribute(theContext, name))
    return true;
  return reportError(placeOf(base),
                     "no registered %s with name %S; write one like \"%s\", or refer to a "
                     "definition in this file as @dialect::@name",
                     isType ? "type" : "attribute", written,
                     isType ? "!builtin.integer" : "#builtin.integer");
}

static bool checkOperands(MlirOperation op) {
  FOR_OPERANDS (operand, op) {
    MlirOperation source = definingOperation(operand);
    if (!source.ptr || !stringStartsWith(nameOf(source), "irdl.") ||
        mlirOperationGetBlock(source).ptr != mlirOperationGetBlock(op).ptr)
      return reportError(placeOf(op), "operand %d of %O must be an IRDL constraint beside it",
                         operandIndex, op);
  }
  return true;
}

static bool checkDefinitions(const Operations *ops) {
  Map defined = {0};
  bool valid = true;
  for (size_t i = 0; valid && i < ops->count; ++i) {
    MlirOperation op = ops->data[i];
    if (isNamed(op, "irdl.dialect"))
      valid = checkDialect(op, &defined);
    else if (isNamed(op, "irdl.base"))
      valid = checkBase(op);
    else if (isNamed(op, "irdl.c_pred"))
      valid = reportError(placeOf(op), "irdl.c_pred holds C++, which cannot run here; use irdl.is, "
                                       "irdl.base, irdl.any_of or irdl.any instead");
    else if (stringStartsWith(nameOf(op), "irdl."))
      valid = checkOperands(op);
  }
  if (valid && defined.count == 0)
    reportWarning(placeOf(ops->data[0]), "there is no irdl.dialect here, so nothing is loaded");
  mapClear(&defined);
  return valid;
}

static void recordResults(MlirOperation results) {
  Text text = {0};
  textFormat(&text, "%A", attributeOf(results, "variadicity"));
  if (stringContains(textRef(&text), "single")) {
    MlirOperation definition = mlirOperationGetParentOperation(results);
    text.count = 0;
    textFormat(&text, "%S.%S", symbolName(mlirOperationGetParentOperation(definition)),
               symbolName(definition));
    mapSet(&operationsWithResults, pointerKey(identifier(textRef(&text)).ptr), 1);
  }
  free(text.data);
}

static void load(const Operations *ops) {
  if (mlirLogicalResultIsFailure(mlirLoadIRDLDialects(mlirModuleFromOperation(ops->data[0]))))
    return;
  FOR_EACH (op, *ops) {
    if (isNamed(*op, "irdl.results"))
      recordResults(*op);
    else if (isNamed(*op, "irdl.dialect"))
      attachModelsOf(symbolName(*op));
  }
}

static void loadOnFirstUse(void *module) {
  // Upstream has one check of its own left, whose error no Finding must hide.
  SuspendedDiagnostics suspended = diagnosticsSuspend();
  Operations ops = collectOperations((MlirOperation){module}, MlirWalkPreOrder);
  load(&ops);
  free(ops.data);
  diagnosticsResume(suspended);
}

/// From here on every use of the names loads the dialects, so what was checked stays true.
static void registerLoader(const Operations *ops) {
  FOR_EACH (op, *ops)
    if (isNamed(*op, "irdl.dialect"))
      mlirContextRegisterDialectLoader(theContext, symbolName(*op), loadOnFirstUse,
                                       ops->data[0].ptr);
}

static void checkThen(void (*use)(const Operations *ops), MlirOperation module) {
  if (!checkContextMayChange("load a dialect") || !ensureValid(module))
    return;
  Operations ops = collectOperations(module, MlirWalkPreOrder);
  if (checkDefinitions(&ops))
    use(&ops);
  free(ops.data);
}

void labLoadIRDL(MlirOperation module) { checkThen(load, module); }

void labRegisterIRDL(MlirOperation module) { checkThen(registerLoader, module); }
