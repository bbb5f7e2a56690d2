#include "core/dialects/models.h"

#include "capi/Registration.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/boundary/handles.h"
#include "core/changes/backend.h"
#include "core/definitions/definitions.h"
#include "core/dialects/model_calls.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/ir/validity.h"
#include "core/syntax/suggestions.h"

static const char *const nouns[] = {"op", "type", "attribute"};

static VECTOR(Model *) models;
static int numInferenceModels;

static bool isRegistered(SubjectKind kind, MlirStringRef name) {
  if (kind == SubjectOperation)
    return mlirContextIsRegisteredOperation(theContext, name);
  return kind == SubjectType ? mlirContextIsRegisteredType(theContext, name)
                             : mlirContextIsRegisteredAttribute(theContext, name);
}

static void describeMissingSubject(Text *text, const Model *model) {
  MlirStringRef name = mlirIdentifierStr(model->subject);
  textFormat(text, "cannot attach the %S model: ", mlirIdentifierStr(model->interfaceName));
  if (model->kind == SubjectOperation)
    describeUnknownOperation(text, name);
  else
    textFormat(text, "dialect '%S' has no %s '%S'", dialectOfName(name), nouns[model->kind], name);
}

/// An IRDL op has none until it needs one.
static OpDefinition *definitionOf(MlirIdentifier name) {
  if (!opNamed(name)) {
    OpDefinition *blank = malloc(sizeof *blank);
    *blank = (OpDefinition){.name = name, .signature = signatureNamed(name), .isFromIRDL = true};
    setOp(blank);
  }
  return opNamed(name);
}

bool reserveInferenceModel(void) {
  return numInferenceModels++ < MlirMaxInferenceModels ||
         reportError(CODE("limit-exceeded"), NO_LOCATION,
                     "a context takes at most %d different models of InferTypeOpInterface",
                     MlirMaxInferenceModels);
}

/// Returns false, with the reason in `problem`, if the model's dialect lacks its subject.
static bool attach(Model *model, Text *problem) {
  MlirStringRef name = mlirIdentifierStr(model->subject);
  if (!isRegistered(model->kind, name)) {
    describeMissingSubject(problem, model);
    return false;
  }
  model->isSettled = true;
  model->isAttached =
      model->isUsersOwn || !mlirContextNameImplements(theContext, name, model->interface);
  if (!model->isAttached) {
    reportWarning(CODE("model-ignored"), NO_LOCATION,
                  "MLIR already implements %S for '%S', so the model is ignored",
                  mlirIdentifierStr(model->interfaceName), name);
  } else if (!model->isUsersOwn) {
    mlirContextAttachModel(theContext, name, model->interface, &modelCallbacks, model);
    if (model->interface == MlirInterfaceInferType && signatureNamed(model->subject))
      definitionOf(model->subject)->inferenceModel = model;
    forgetValidity();
  }
  return true;
}

void attachModelsOf(MlirStringRef dialect) {
  // Whatever happens to need the dialect must neither fail over a model nor hide the warning.
  SuspendedDiagnostics suspended = diagnosticsSuspend();
  FOR_EACH (model, models) {
    Text problem = {0};
    if (!(*model)->isSettled &&
        mlirStringRefEqual(dialectOfName(mlirIdentifierStr((*model)->subject)), dialect) &&
        !attach(*model, &problem))
      reportWarning(CODE("unknown-model-subject"), NO_LOCATION, "%S", textRef(&problem));
    free(problem.data);
  }
  diagnosticsResume(suspended);
}

int32_t labModelAdd(int32_t kind, MlirIdentifier subject, MlirIdentifier interfaceName,
                    int32_t interfaceId, IdentifierList methodNames, IntList methods) {
  if (!checkContextMayChange("attach a model"))
    return 0;
  if (interfaceId == MlirInterfaceInferType && !reserveInferenceModel())
    return 0;

  Model *model = malloc(sizeof *model);
  *model = (Model){.kind = (SubjectKind)kind,
                   .subject = subject,
                   .interfaceName = interfaceName,
                   .isUsersOwn = interfaceId < 0,
                   .interface = (MlirModelledInterface)(interfaceId < 0 ? 0 : interfaceId)};
  for (size_t i = 0; i < methods.count; ++i) {
    model->methods[i] = methods.data[i];
    model->methodNames[i] = methodNames.data[i];
  }
  Text *problem = resultText();
  if (mlirContextIsLoadedDialect(theContext, dialectOfName(mlirIdentifierStr(subject))) &&
      !attach(model, problem)) {
    free(model);
    return reportError(CODE("unknown-model-subject"), NO_LOCATION, "%S", textRef(problem));
  }
  PUSH(models, model);
  return (int32_t)models.count - 1;
}

bool labModelIsAttached(int32_t model) { return models.data[model]->isAttached; }

bool labOperationNameImplements(MlirStringRef name, int32_t interfaceId) {
  return isRegistered(SubjectOperation, name) &&
         mlirContextNameImplements(theContext, name, (MlirModelledInterface)interfaceId);
}

/// Upstream's implementations take the op's invariants for granted.
static bool checkCanBeAsked(MlirOperation op, MlirModelledInterface interface) {
  if (!labOperationNameImplements(nameOf(op), interface))
    return reportError(CODE("missing-interface"), placeOf(op),
                       "%O does not implement this interface", op);
  DiagnosticCode outer = codeUpstreamAs(CODE("mlir-verifier"));
  bool isValid = mlirOperationVerify(op);
  codeUpstreamAs(outer);
  return isValid || reportError(CODE("mlir-verifier"), placeOf(op), "%O does not verify", op);
}

static void listEffect(MlirEffectKind kind, MlirValue value, void *userData) {
  (void)userData;
  resultListAddNumber(kind);
  resultListAddNumber((int32_t)handleFor(HandleValue, value.ptr));
}

IntList labOperationGetEffects(MlirOperation op) {
  resultListBegin();
  if (checkCanBeAsked(op, MlirInterfaceMemoryEffects))
    mlirOperationForEachEffect(op, listEffect, NULL);
  return RESULT_LIST(IntList);
}

int32_t labOperationGetSpeculatability(MlirOperation op) {
  return checkCanBeAsked(op, MlirInterfaceSpeculatable) ? mlirOperationGetSpeculatability(op) : 0;
}
