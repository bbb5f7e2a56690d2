// Most of these methods cannot fail, as far as upstream knows. When a model does, an error is left
// pending, and upstream gets the answer that lets it do least, until the export returns.

#include "core/dialects/model_calls.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/host_calls.h"
#include "core/dialects/models.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/ir/pdl_values.h"
#include "core/types/struct_layout.h"
#include "mlir-c/Diagnostics.h"

/// A model can ask about another type, whose model can do the same.
enum { DEEPEST_QUESTION = 64 };

enum { InferReturnTypes, IsCompatibleReturnTypes };

typedef struct Question {
  const Model *model;
  int method;
  MlirOperation op;
  MlirEffectCallback addEffect;
  void *effects;
  MlirDataLayout layout;

  VECTOR(MlirType) types;
  uint64_t number;
  /// Why the model said no, or how it failed.
  Text reason;
} Question;

static Question *current;
static bool someModelFailed;

/// A failure that has come up through the models that asked is told once, by the innermost.
static void describeFailure(Question *question, MlirStringRef failure) {
  static Text innermost;
  const Model *model = question->model;
  if (innermost.count == 0 || !stringContains(failure, innermost.data)) {
    innermost.count = 0;
    textFormat(&innermost, "%S of the %S model for '%S' %S",
               mlirIdentifierStr(model->methodNames[question->method]),
               mlirIdentifierStr(model->interfaceName), mlirIdentifierStr(model->subject), failure);
    PUSH(innermost, '\0');
  }
  question->reason.count = 0;
  textFormat(&question->reason, "%s", innermost.data);
}

/// HostFailed comes without a reason if an earlier failure is still pending.
static HostAnswer ask(Question *question, const MlirPDLValue *arguments, size_t count) {
  static int depth;
  someModelFailed = someModelFailed && errorIsPending();
  if (someModelFailed)
    return HostFailed;
  if (depth == DEEPEST_QUESTION) {
    describeFailure(question, stringRef("is nested too deeply in calls of models; does it ask "
                                        "about the very thing that it is asked about?"));
    return HostFailed;
  }

  Question *outer = current;
  current = question;
  ++depth;
  HostAnswer answer =
      callFromUpstream((Access){.reader = "an interface model"},
                       question->model->methods[question->method], arguments, count);
  --depth;
  current = outer;
  if (answer == HostFailed)
    describeFailure(question, lastFailure());
  return answer;
}

/// Gets past any Finding, which may drop the error.
static void reportFailure(const Question *question, MlirLocation place) {
  if (question->reason.count == 0)
    return;
  SuspendedDiagnostics suspended = diagnosticsSuspend();
  reportError(CODE("model-failed"), place, "%S", textRef(&question->reason));
  diagnosticsResume(suspended);
  someModelFailed = true;
}

static void release(const Question *question) {
  free(question->types.data);
  free(question->reason.data);
}

/// Returns false, having reported it, if the model fails.
static bool askOrReport(Question *question, MlirPDLValue subject, MlirLocation place) {
  bool answered = ask(question, &subject, 1) != HostFailed;
  if (!answered)
    reportFailure(question, place);
  release(question);
  return answered;
}

static bool askAboutOperation(Question *question) {
  return askOrReport(question, (MlirPDLValue){.kind = MlirPDLValueOperation, .op = question->op},
                     placeOf(question->op));
}

static void getEffects(void *model, MlirOperation op, MlirEffectCallback add, void *userData) {
  // remove-dead-values erases a dead op before its users. It found those dead by this very model.
  FOR_OPERANDS (operand, op)
    if (!operand.ptr)
      return;
  if (!askAboutOperation(
          &(Question){.model = model, .op = op, .addEffect = add, .effects = userData}))
    add(MlirEffectWrite, (MlirValue){NULL}, userData);
}

static MlirSpeculatability getSpeculatability(void *model, MlirOperation op) {
  Question question = {.model = model, .op = op};
  return askAboutOperation(&question) ? (MlirSpeculatability)question.number : MlirNotSpeculatable;
}

static uint64_t getLayout(void *model, MlirLayoutProperty property, MlirType type,
                          MlirDataLayout layout) {
  Question question = {.model = model, .method = property, .layout = layout};
  MlirPDLValue subject = {.kind = MlirPDLValueType, .type = type};
  return askOrReport(&question, subject, NO_LOCATION) ? question.number : 1;
}

static HostAnswer askForTypes(Question *question, ValueList operands, MlirAttribute attributes) {
  MlirPDLValue arguments[] = {
      {.kind = MlirPDLValueValueRange, .count = operands.count, .values = operands.data},
      {.kind = MlirPDLValueAttribute, .attribute = attributes}};
  HostAnswer answer = ask(question, arguments, 2);
  if (answer == HostSaidNo) {
    Text given = question->reason;
    question->reason = (Text){0};
    textFormat(&question->reason, "is refused by its InferTypeOpInterface model%s%S",
               given.count > 0 ? ": " : "", textRef(&given));
    free(given.data);
  }
  return answer;
}

static bool inferReturnTypes(void *model, MlirLocation location, const MlirValue *operands,
                             size_t numOperands, MlirAttribute attributes, MlirTypesCallback add,
                             void *userData) {
  Question question = {.model = model, .method = InferReturnTypes};
  HostAnswer answer = askForTypes(&question, (ValueList){operands, numOperands}, attributes);
  if (answer == HostSaidYes)
    add((intptr_t)question.types.count, question.types.data, userData);
  else if (question.reason.count > 0)
    reportError(CODE("model-failed"), location, answer == HostSaidNo ? "the op %S" : "%S",
                textRef(&question.reason));
  release(&question);
  return answer == HostSaidYes;
}

static HostAnswer askIfCompatible(Question *question, TypeList actual) {
  MlirPDLValue lists[] = {
      {.kind = MlirPDLValueTypeRange,
       .count = question->types.count,
       .types = question->types.data},
      {.kind = MlirPDLValueTypeRange, .count = actual.count, .types = actual.data}};
  question->method = IsCompatibleReturnTypes;
  HostAnswer answer = ask(question, lists, 2);
  if (answer == HostSaidNo) {
    textFormat(&question->reason, "has the result types ");
    pdlDescribe(&question->reason, lists[1], NULL);
    textFormat(&question->reason, ", but its InferTypeOpInterface model infers ");
    pdlDescribe(&question->reason, lists[0], NULL);
  }
  return answer;
}

static HostAnswer askAboutResults(Question *question, MlirOperation op) {
  VECTOR(MlirValue) operands = {0};
  VECTOR(MlirType) actual = {0};
  FOR_OPERANDS (operand, op)
    PUSH(operands, operand);
  FOR_RESULTS (result, op)
    PUSH(actual, mlirValueGetType(result));
  HostAnswer answer = askForTypes(question, (ValueList){operands.data, operands.count},
                                  mlirOperationGetAttributeDictionary(op));
  if (answer == HostSaidYes)
    answer = askIfCompatible(question, (TypeList){actual.data, actual.count});
  free(operands.data);
  free(actual.data);
  return answer;
}

bool verifyResultTypes(void *model, MlirOperation op) {
  // Printing verifies, so a model that prints its operands would be called without end.
  if (current)
    return true;
  Question question = {.model = model, .method = InferReturnTypes};
  HostAnswer answer = askAboutResults(&question, op);
  if (answer == HostFailed) {
    reportFailure(&question, placeOf(op));
  } else if (answer == HostSaidNo) {
    // Through upstream, as the printer silences the verifier's diagnostics there.
    Text message = {0};
    textFormat(&message, "%O op %S", op, textRef(&question.reason));
    PUSH(message, '\0');
    mlirEmitError(mlirOperationGetLocation(op), message.data);
    free(message.data);
  }
  release(&question);
  return answer != HostSaidNo;
}

static bool verifyEncoding(void *model, MlirAttribute encoding, MlirType tensor,
                           MlirStringCallback emitError, void *userData) {
  Question question = {.model = model};
  MlirPDLValue arguments[] = {{.kind = MlirPDLValueAttribute, .attribute = encoding},
                              {.kind = MlirPDLValueType, .type = tensor}};
  HostAnswer answer = ask(&question, arguments, 2);
  if (answer == HostSaidNo && question.reason.count == 0)
    textFormat(&question.reason, "%A is not a valid encoding for %T", encoding, tensor);
  if (question.reason.count > 0)
    emitError(textRef(&question.reason), userData);
  release(&question);
  return answer == HostSaidYes;
}

const MlirModelCallbacks modelCallbacks = {getEffects, getSpeculatability, inferReturnTypes,
                                           getLayout, verifyEncoding};

static bool belongsTo(MlirValue value, MlirOperation op) {
  FOR_OPERANDS (operand, op)
    if (operand.ptr == value.ptr)
      return true;
  return ownerOfValue(value).ptr == op.ptr;
}

void labModelReturnEffect(int32_t kind, ValueList values) {
  MlirValue value = values.count > 0 ? values.data[0] : (MlirValue){NULL};
  if (value.ptr && !belongsTo(value, current->op))
    reportError(CODE("invalid-effect"), NO_LOCATION,
                "an effect must be on an operand, a result or a block argument of "
                "the op itself");
  else
    current->addEffect((MlirEffectKind)kind, value, current->effects);
}

void labModelReturnTypes(TypeList types) {
  FOR_EACH (type, types)
    PUSH(current->types, *type);
}

void labModelReturnNumber(double number) { current->number = (uint64_t)number; }

void labModelReturnReason(MlirStringRef reason) { textAppend(reason, &current->reason); }

double labModelAskLayout(int32_t property, MlirType type) {
  if (!current || !current->layout.ptr)
    return reportError(CODE("expired-object"), NO_LOCATION,
                       "this data layout serves only the call that it was passed to");
  if (!checkHasLayout(current->layout, type))
    return 0;
  return (double)mlirDataLayoutGetProperty(current->layout, (MlirLayoutProperty)property, type);
}
