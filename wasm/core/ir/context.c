#include "core/ir/context.h"

#include "capi/IR.h"
#include "capi/Registration.h"
#include "core/boundary/diagnostics.h"
#include "core/changes/access.h"
#include "core/changes/session.h"
#include "core/dialects/interfaces/models.h"
#include "core/exports.h"
#include "core/modules/modules.h"
#include "core/syntax/op_names.h"

MlirContext theContext;

void labContextCreate(bool allowUnregisteredDialects) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterBundledDialects(registry);
  mlirDialectRegistryOnDialectLoaded(registry, attachModelsOf);
  theContext = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  mlirContextSetAllowUnregisteredDialects(theContext, allowUnregisteredDialects);
  // The source line says as much, and printing an op numbers everything around it.
  mlirContextSetPrintOperationOnDiagnostic(theContext, false);
  diagnosticsAttach(theContext);
}

bool checkContextMayChange(const char *action) {
  return refuseDuringRewrite(action) && checkNoPassRunsIn(NO_OPERATION, action);
}

void labContextCheckMayChange(MlirStringRef action) {
  // A string from JavaScript is followed by a NUL.
  checkContextMayChange(action.data);
}

void labContextSetAllowUnregisteredDialects(bool allow) {
  if (!checkContextMayChange("set allowUnregisteredDialects"))
    return;
  mlirContextSetAllowUnregisteredDialects(theContext, allow);
  forgetValidity();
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

enum { MOST_SUGGESTIONS = 4, FARTHEST_SUGGESTION = 3 };

typedef struct Nearest {
  MlirStringRef wanted;
  unsigned distance;
  int count;
  MlirStringRef names[MOST_SUGGESTIONS];
} Nearest;

static void consider(MlirStringRef name, void *userData) {
  Nearest *nearest = userData;
  unsigned distance = mlirStringRefEditDistance(name, nearest->wanted);
  if (distance < nearest->distance) {
    nearest->distance = distance;
    nearest->count = 0;
  }
  if (distance == nearest->distance && nearest->count < MOST_SUGGESTIONS)
    nearest->names[nearest->count++] = name;
}

bool suggestOperations(Text *text, MlirStringRef name, unsigned farthest) {
  if (!loadDialectOfName(name)) {
    Nearest dialects = {.wanted = dialectOfName(name), .distance = FARTHEST_SUGGESTION - 1};
    mlirContextForEachDialectName(theContext, consider, &dialects);
    for (int i = 0; i < dialects.count; ++i)
      loadDialectOfName(dialects.names[i]);
  }
  Nearest ops = {.wanted = name, .distance = farthest};
  mlirContextForEachOperationName(theContext, consider, &ops);
  const char *opening = text->count > 0 ? "; did you mean " : "did you mean ";
  for (int i = 0; i < ops.count; ++i)
    textFormat(text, "%s'%S'", i == 0 ? opening : " or ", ops.names[i]);
  if (ops.count > 0)
    textFormat(text, "?");
  return ops.count > 0;
}

void describeUnknownOperation(Text *text, MlirStringRef name) {
  MlirStringRef dialect = dialectOfName(name);
  bool dialectExists = loadDialectOfName(name);
  if (dialectExists)
    textFormat(text, "dialect '%S' has no op '%S'", dialect, name);
  else
    textFormat(text, "there is no dialect '%S'", dialect);

  Text foreign = {0};
  if (describeForeignOperation(&foreign, name))
    textFormat(text, "; %S", textRef(&foreign));
  else if (!suggestOperations(text, name, FARTHEST_SUGGESTION) && !dialectExists)
    textFormat(text, "; define it in IRDL, or allow unregistered dialects");
  free(foreign.data);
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
