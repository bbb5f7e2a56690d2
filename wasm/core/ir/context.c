#include "core/ir/context.h"

#include "capi/IR.h"
#include "capi/Registration.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/support/map.h"

MlirContext theContext;

void contextCreate(bool allowUnregisteredDialects, void (*onDialectLoaded)(MlirStringRef name)) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterBundledDialects(registry);
  if (onDialectLoaded)
    mlirDialectRegistryOnDialectLoaded(registry, onDialectLoaded);
  theContext = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  mlirContextSetAllowUnregisteredDialects(theContext, allowUnregisteredDialects);
  // The source line says as much, and printing an op numbers everything around it.
  mlirContextSetPrintOperationOnDiagnostic(theContext, false);
  diagnosticsAttach(theContext);
}

MlirStringRef dialectOfName(MlirStringRef name) {
  const char *dot = name.length ? memchr(name.data, '.', name.length) : NULL;
  return mlirStringRefCreate(name.data, dot ? (size_t)(dot - name.data) : name.length);
}

bool loadDialectOfName(MlirStringRef name) {
  return !mlirDialectIsNull(mlirContextGetOrLoadDialect(theContext, dialectOfName(name)));
}

bool labContextIsRegisteredOperation(MlirStringRef name) {
  return loadDialectOfName(name) && mlirContextIsRegisteredOperation(theContext, name);
}

bool operationNameIsAllowed(MlirStringRef name) {
  if (mlirContextIsRegisteredOperation(theContext, name))
    return true;
  if (!loadDialectOfName(name))
    return name.length > 0 && mlirContextGetAllowUnregisteredDialects(theContext);
  return mlirContextIsRegisteredOperation(theContext, name) ||
         mlirContextDialectAllowsUnknownOperations(theContext, dialectOfName(name));
}

/// For each dialect's name, how many holders there are.
static Map holders;

void holdOperationNamesOf(MlirIdentifier dialect) {
  mapSet(&holders, pointerKey(dialect.ptr), mapGet(&holders, pointerKey(dialect.ptr)) + 1);
}

void releaseOperationNamesOf(MlirIdentifier dialect) {
  uint32_t left = mapRemove(&holders, pointerKey(dialect.ptr)) - 1;
  if (left > 0)
    mapSet(&holders, pointerKey(dialect.ptr), left);
}

bool operationNamesAreHeld(MlirIdentifier dialect) {
  return mapGet(&holders, pointerKey(dialect.ptr)) != 0;
}

void labContextLoadDialect(MlirStringRef name) {
  if (mlirDialectIsNull(mlirContextGetOrLoadDialect(theContext, name)) && !errorIsPending())
    reportError(CODE_WITH("unknown-dialect", {"dialect", name}), NO_LOCATION,
                "there is no dialect '%S'", name);
}

static void listName(MlirStringRef name, void *userData) {
  (void)userData;
  resultListAdd(identifier(name).ptr);
}

IdentifierList labContextGetDialectNames(void) {
  resultListBegin();
  mlirContextForEachDialectName(theContext, listName, NULL);
  return RESULT_LIST(IdentifierList);
}

IdentifierList labContextGetOperationNames(void) {
  resultListBegin();
  mlirContextForEachOperationName(theContext, listName, NULL);
  return RESULT_LIST(IdentifierList);
}
