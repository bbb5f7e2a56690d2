// Defining what JavaScript has described, or defining it anew with more hooks.

#include "capi/Registration.h"
#include "capi/TableGen.h"
#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/dialects/callbacks.h"
#include "core/dialects/descriptions.h"
#include "core/dialects/irdl_checks.h"
#include "core/dialects/models.h"
#include "core/ir/activity.h"
#include "core/ir/context.h"
#include "core/ir/includes.h"
#include "core/ir/pdl_values.h"
#include "core/ir/validity.h"
#include "core/support/map.h"
#include "mlir-c/BuiltinAttributes.h"

static MlirLocation locate(MlirStringRef file, unsigned line, unsigned column) {
  return line > 0 ? mlirLocationFileLineColGet(theContext, file, line, column) : NO_LOCATION;
}

static void reportOfTableGen(MlirDiagnosticSeverity severity, MlirStringRef file, unsigned line,
                             unsigned column, MlirStringRef message) {
  MlirLocation place = locate(file, line, column);
  if (severity == MlirDiagnosticError)
    reportError(CODE("mlir-tablegen"), place, "%S", message);
  else if (severity == MlirDiagnosticWarning)
    reportWarning(CODE("mlir-tablegen"), place, "%S", message);
  else
    reportNote(place, "%S", message);
}

static void noteRecord(MlirStringRef record, MlirStringRef file, unsigned line, unsigned column) {
  activityBeginAt("TableGen's reader of", identifier(record), locate(file, line, column));
}

Json labTableGenRead(MlirStringRef source, MlirStringRef sourceName) {
  contextCreate(false, NULL);
  beginIncludes(false);
  Text *json = resultText();
  if (!mlirTableGenDescribe(theContext, source, sourceName,
                            (MlirTableGenListener){reportOfTableGen, noteRecord}, textAppend,
                            json) &&
      !errorIsPending())
    reportError(CODE("mlir-tablegen"), locate(sourceName, 1, 1), "TableGen cannot read this file");
  if (includesRanOut())
    reportNote(
        NO_LOCATION,
        "more than %d files are included; does one include itself, with no #ifndef around it?",
        MAX_INCLUDES);
  return textRef(json);
}

void labDialectCheckIsNew(MlirStringRef name, MlirStringRef file, int32_t line, int32_t column) {
  if (checkContextMayChange("load a dialect"))
    checkDialectIsNew(name, locate(file, line, column));
}

bool labTraitIsKnown(MlirStringRef name) { return mlirTraitLookUp(name).ptr != NULL; }

static Description parseDescription(MlirStringRef text) {
  forgetValidity();
  return mlirAttributeParseGet(theContext, text);
}

void labDefineDialect(MlirStringRef name, MlirStringRef text) {
  const DialectDefinition *dialect = readDialect(parseDescription(text));
  mlirContextDefineDialect(theContext, name);
  setDialect(name, dialect);
  if (dialect->keepsUnknownTypes)
    mlirDefinedDialectAllowUnknownTypes(theContext, name);
  // A body of several blocks returns by a branch.
  if (dialect->isInlinable)
    loadDialectOfName(stringRef("cf"));
}

void labDialectAttachModels(MlirStringRef name) { attachModelsOf(name); }

void labDefineKind(MlirIdentifier name, MlirStringRef text) {
  Description description = parseDescription(text);
  KindDefinition *kind = readKind(description);
  MlirStringRef written = mlirIdentifierStr(name);
  kind->handle =
      mlirContextDefineKind(theContext, mlirStringRefCreate(written.data + 1, written.length - 1),
                            written.data[0] == '!');
  setKind(name, kind);
  if (entryOf(description, "typeParameter").ptr)
    mlirDefinedKindSetTypeParameter(kind->handle, numberIn(description, "typeParameter"));
  if (numberIn(description, "isMemRefElement"))
    mlirDefinedKindAllowInMemRefs(kind->handle);
}

MlirAttribute labAbsentAttribute(void) { return absentAttribute(); }

static MlirDefinedOp registerOp(const OpDefinition *op) {
  VECTOR(MlirProperty) properties = {0};
  FOR_EACH (index, op->properties) {
    bool ofResults = *index == RESULT_SIZES;
    if (*index >= 0)
      PUSH(properties, (MlirProperty){op->attributes.data[*index].name,
                                      op->attributes.data[*index].isRequired, 0});
    else
      PUSH(properties, (MlirProperty){identifier(stringRef(ofResults ? "resultSegmentSizes"
                                                                     : "operandSegmentSizes")),
                                      true, (int)groupsOf(op->signature, ofResults).count});
  }
  MlirDefinedOp record = mlirContextDefineOp(theContext, mlirIdentifierStr(op->name),
                                             properties.data, properties.count);
  free(properties.data);
  return record;
}

static bool attachDeclared(MlirStringRef name, MlirModelledInterface interface, const void *model) {
  static Map rules;
  if (mlirContextNameImplements(theContext, name, interface))
    return true;
  if (interface == MlirInterfaceInferType && !mapGet(&rules, pointerKey(model))) {
    if (!reserveInferenceModel())
      return false;
    mapSet(&rules, pointerKey(model), 1);
  }
  mlirContextAttachModel(theContext, name, interface, &declaredModels, (void *)model);
  return true;
}

void labDefineOp(MlirStringRef text) {
  Description description = parseDescription(text);
  OpDefinition *op = readOp(description);
  MlirStringRef name = mlirIdentifierStr(op->name);
  if (!signatureNamed(op->name))
    recordSignature(readSignature(op, description));
  op->signature = signatureNamed(op->name);
  signatureNamed(op->name)->syntax = stringIn(description, "syntax");
  op->inferenceModel = opNamed(op->name) ? opNamed(op->name)->inferenceModel : NULL;

  MlirDefinedOp record = mlirContextGetDefinedOp(theContext, name);
  record = record.ptr ? record : registerOp(op);
  setOp(op);
  FOR_EACH (check, op->checks)
    if (check->trait.ptr)
      mlirDefinedOpAddTrait(record, check->trait);
  if (numberIn(description, "hasEffects"))
    attachDeclared(name, MlirInterfaceMemoryEffects, op->name.ptr);
  if (op->speculatability != MlirNotSpeculatable)
    attachDeclared(name, MlirInterfaceSpeculatable, op->name.ptr);
  if (op->inference)
    attachDeclared(name, MlirInterfaceInferType, op->inference);
  if (entryOf(description, "graphRegions").ptr)
    mlirDefinedOpSetRegionKinds(record, numberIn(description, "graphRegions"));
  MlirStringRef dialect = stringIn(description, "defaultDialect");
  if (dialect.length > 0 && !mlirDefinedOpSetDefaultDialect(record, identifier(dialect)))
    reportError(CODE("limit-exceeded"), NO_LOCATION,
                "too many dialects are the default dialect of some op");
}
