#include "core/conversion/converters.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/host_calls.h"
#include "core/conversion/change_log.h"
#include "core/conversion/legalization.h"
#include "core/ir/context.h"

typedef struct Lent {
  CallbackId callback;
  MlirTypeConverter converter;
} Lent;

static VECTOR(Lent) lent;
static const MlirMaterialization *request;

static MlirPDLValue typeArgument(MlirType type) {
  return (MlirPDLValue){.kind = MlirPDLValueType, .type = type};
}

static void reportFailure(MlirLocation place, const char *what, MlirType type) {
  Text prefix = {0};
  if (conversion && conversion->author && authorAt(conversion->author)->rootName.ptr) {
    textFormat(&prefix, "for ");
    describeAuthor(&prefix, authorAt(conversion->author));
    textFormat(&prefix, ", ");
  }
  reportError(CODE("type-converter-failed"), place, "%Sthe %s %T %S", textRef(&prefix), what, type,
              lastFailure());
  free(prefix.data);
}

static const MlirType *convert(MlirType type, size_t *count, void *callback) {
  static const int32_t kind = MlirPDLValueTypeRange;
  if (errorIsPending())
    return NULL;
  MlirPDLValue argument = typeArgument(type);
  MlirPDLValue result;
  Access access = {.reader = "a type conversion"};
  SuspendedResults results = resultsSuspend();
  accessBegin(&access);
  HostAnswer answer =
      callHost((CallbackId)(intptr_t)callback, &argument, 1, (IntList){&kind, 1}, &result);
  accessEnd(&access);
  resultsResume(results);
  if (answer == HostFailed)
    reportFailure(conversion ? placeOf(attempt->candidate) : NO_LOCATION, "conversion of the type",
                  type);
  if (answer != HostSaidYes)
    return NULL;
  *count = result.count;
  return result.types;
}

static bool checkMaterialized(MlirValue value, const MlirMaterialization *asked) {
  bool isGoing = opIsDriversCast(definingOperation(value)) ||
                 (openAttempt() && leadsToResultOf(value, attempt->candidate));
  for (MlirValue link = value; link.ptr; link = standInFor(link))
    isGoing |= valueIsReplaced(link);
  return !isGoing || reportError(CODE("type-converter-failed"), asked->location,
                                 "the materialization of %T returned a value that the conversion "
                                 "replaces; build the value from the inputs",
                                 asked->type);
}

static MlirValue materialize(const MlirMaterialization *asked, void *callback) {
  static const int32_t kind = MlirPDLValueValue;
  MlirOperation owner = mlirBlockGetParentOperation(asked->block);
  if (errorIsPending() || !owner.ptr || opIsReplaced(owner))
    return (MlirValue){NULL};

  AuthorId outerAuthor = conversion->author;
  Licence outerLicence = conversion->licence;
  bool wasWritable = rewrite->isWritable;
  Text name = {0};
  textFormat(&name, "%T", asked->type);
  beginAuthor((Author){.kind = "the materialization of", .name = identifier(textRef(&name))});
  free(name.data);
  conversion->licence = NobodyMay;
  rewrite->isWritable = true;
  request = asked;

  MlirPDLValue arguments[] = {
      typeArgument(asked->type),
      {.kind = MlirPDLValueValueRange, .count = asked->numInputs, .values = asked->inputs}};
  MlirPDLValue result = {0};
  HostAnswer answer =
      callHost((CallbackId)(intptr_t)callback, arguments, 2, (IntList){&kind, 1}, &result);
  rewrite->isWritable = wasWritable;
  conversion->licence = outerLicence;
  conversion->author = outerAuthor;
  if (answer == HostFailed)
    reportFailure(asked->location, "materialization of", asked->type);
  return answer == HostSaidYes && checkMaterialized(result.value, asked) ? result.value
                                                                         : (MlirValue){NULL};
}

MlirBlock labMaterializationGetBlock(void) { return request->block; }
OptionalOperation labMaterializationGetNextOperation(void) { return request->before; }
MlirLocation labMaterializationGetLocation(void) { return request->location; }
int32_t labMaterializationGetKind(void) { return request->kind; }

MlirTypeConverterCallbacks converterCallbacks(CallbackId callback) {
  return (MlirTypeConverterCallbacks){convert, materialize, (void *)(intptr_t)callback};
}

MlirTypeConverter converterCreate(CallbackId callback) {
  return mlirTypeConverterCreate(converterCallbacks(callback));
}

MlirTypeConverter converterFor(CallbackId callback) {
  if (!callback)
    return (MlirTypeConverter){NULL};
  FOR_EACH (known, lent)
    if (known->callback == callback)
      return known->converter;
  PUSH(lent, (Lent){callback, converterCreate(callback)});
  return lent.data[lent.count - 1].converter;
}

void convertersRelease(void) {
  FOR_EACH (known, lent)
    mlirTypeConverterDestroy(known->converter);
  lent.count = 0;
}
