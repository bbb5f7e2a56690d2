#include "core/dialects/op_verifier.h"

#include "core/dialects/model_calls.h"
#include "core/expressions/expression.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/Diagnostics.h"

/// Through upstream, as the printer silences the verifier's diagnostics there.
static bool opError(MlirOperation op, const char *format, ...) {
  Text message = {0};
  va_list arguments;
  va_start(arguments, format);
  textFormatList(&message, format, arguments);
  va_end(arguments);
  mlirOperationEmitOpError(op, textRef(&message), (MlirStringRef){0});
  free(message.data);
  return false;
}

bool verifyByHook(const Hook *hook, MlirOperation op, const MlirPDLValue *extra, bool isSilent) {
  static bool isVerifying;
  // Printing verifies, so a hook that prints anything would be called without end.
  if (!hook->callback || isVerifying)
    return true;
  MlirPDLValue arguments[] = {opArgument(op), extra ? *extra : opArgument(op)};
  Text reason = {0};
  isVerifying = true;
  HostAnswer answer = askHook(hook, placeOf(op), arguments, extra ? 2 : 1, &reason);
  isVerifying = false;
  if (answer == HostSaidNo && !isSilent)
    opError(op, "%S", textRef(&reason));
  free(reason.data);
  return answer == HostSaidYes;
}

static bool verifyCounts(const OpDefinition *definition, MlirOperation op) {
  for (int part = 0; part < NUM_PARTS; ++part) {
    unsigned singles = 0;
    FOR_EACH (group, definition->parts[part])
      singles += group->kind == MlirGroupSingle;
    if (!mlirOperationVerifyCount(op, part, singles, singles < definition->parts[part].count))
      return false;
  }
  return true;
}

static bool verifyAttributes(const OpDefinition *definition, MlirOperation op) {
  const Field *missing = NULL;
  const Field *unfit = NULL;
  FOR_EACH (field, definition->attributes) {
    MlirStringRef name = mlirIdentifierStr(field->name);
    MlirAttribute value = mlirOperationGetAttributeByName(op, name);
    // Generated code looks for them in the order of their names.
    if (!value.ptr && field->isRequired &&
        (!missing || strcmp(name.data, mlirIdentifierStr(missing->name).data) < 0))
      missing = field;
    if (value.ptr && !unfit && !mayHold(field->constraint.holds, attributeDatum(value), op))
      unfit = field;
  }
  if (missing)
    return opError(op, "requires attribute '%S'", mlirIdentifierStr(missing->name));
  return !unfit || opError(op, "attribute '%S' failed to satisfy constraint: %S",
                           mlirIdentifierStr(unfit->name), unfit->constraint.summary);
}

/// Generated code takes this for granted, and reads other values where it does not hold.
static bool verifyDivision(const OpDefinition *definition, MlirOperation op, MlirOpPart part) {
  const char *noun = part == MlirOpResults ? "result" : "operand";
  MlirGroups groups = groupsOf(definition->signature, part == MlirOpResults);
  if (countVariable(groups) < 2 && !groups.hasSizes)
    return true;
  int end = 0;
  FOR_EACH (group, groups) {
    MlirValueGroup span = findGroup(definition, op, part, (int)(group - groups.data));
    if (group->kind == MlirGroupSingle && span.size != 1)
      return opError(op, "%s group starting at #%d requires 1 element, but found %d", noun,
                     span.start, span.size);
    end = span.start + span.size;
  }
  int total = findGroup(definition, op, part, ALL_GROUPS).size;
  return end == total ||
         opError(op, "has %n, which its %d groups cannot share", total, noun, groups.count);
}

static bool verifyValues(const OpDefinition *definition, MlirOperation op, MlirOpPart part) {
  const char *noun = part == MlirOpResults ? "result" : "operand";
  FOR_EACH (group, definition->parts[part]) {
    MlirValueGroup span =
        findGroup(definition, op, part, (int)(group - definition->parts[part].data));
    if (group->kind == MlirGroupOptional && span.size > 1)
      return opError(op, "%s group starting at #%d requires 0 or 1 element, but found %d", noun,
                     span.start, span.size);
    if (group->sizesAttribute.ptr &&
        !mlirOperationVerifySizes(op, mlirIdentifierStr(group->sizesAttribute), group->name,
                                  span.size))
      return false;
    for (int i = span.start; i < span.start + span.size; ++i) {
      MlirType type = mlirValueGetType(
          (part == MlirOpResults ? mlirOperationGetResult : mlirOperationGetOperand)(op, i));
      if (!mayHold(group->constraint.holds, typeDatum(type), op))
        return opError(op, "%s #%d must be %S, but got '%T'", noun, i, group->constraint.summary,
                       type);
    }
  }
  return verifyDivision(definition, op, part);
}

static bool verifyRegionShapes(const OpDefinition *definition, MlirOperation op) {
  FOR_REGIONS (region, op) {
    size_t last = definition->parts[MlirOpRegions].count - 1;
    const Group *group = &definition->parts[MlirOpRegions]
                              .data[(size_t)regionIndex < last ? regionIndex : (intptr_t)last];
    if (!mayHold(group->constraint.holds, pointerDatum(DatumRegion, region.ptr), op))
      return opError(op,
                     group->name.length > 0 ? "region #%d ('%S') failed to verify constraint: %S"
                                            : "region #%d %Sfailed to verify constraint: %S",
                     regionIndex, group->name, group->constraint.summary);
  }
  return true;
}

static bool verifyConstraints(const OpDefinition *definition, MlirOperation op) {
  if (!definition->isFromIRDL &&
      !(verifyAttributes(definition, op) && verifyValues(definition, op, MlirOpOperands) &&
        verifyValues(definition, op, MlirOpResults)))
    return false;
  FOR_EACH (predicate, definition->predicates)
    if (!mayHold(predicate->holds, opDatum(op), op))
      return opError(op, "failed to verify that %S", predicate->summary);
  return definition->isFromIRDL || verifyRegionShapes(definition, op);
}

static bool verifyParent(const Check *check, MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  FOR_EACH (name, check->parents)
    if (parent.ptr && mlirOperationGetName(parent).ptr == name->ptr)
      return true;
  Text names = {0};
  FOR_EACH (name, check->parents)
    textFormat(&names, names.count == 0 ? "%S" : ", %S", mlirIdentifierStr(*name));
  opError(op, "expects parent op %s'%S'", check->parents.count > 1 ? "to be one of " : "",
          textRef(&names));
  free(names.data);
  return false;
}

bool verifyDefinedOp(const OpDefinition *definition, MlirOperation op) {
  if (!definition->isFromIRDL && !verifyCounts(definition, op))
    return false;
  FOR_EACH (check, definition->checks) {
    bool holds = check->trait.ptr         ? mlirTraitVerify(check->trait, op, false)
                 : check->isOfConstraints ? verifyConstraints(definition, op)
                                          : verifyParent(check, op);
    if (!holds)
      return false;
  }
  return verifyByHook(&definition->verify, op, NULL, false);
}

static bool verifyTerminators(const OpDefinition *definition, MlirOperation op) {
  MlirStringRef expected = mlirIdentifierStr(definition->implicitTerminator);
  FOR_REGIONS (region, op) {
    MlirBlock block = mlirRegionGetFirstBlock(region);
    MlirOperation last = block.ptr ? mlirBlockGetLastOperation(block) : NO_OPERATION;
    if (!last.ptr || mlirStringRefEqual(nameOf(last), expected))
      continue;
    Text message = {0};
    Text note = {0};
    textFormat(&message, "expects regions to end with '%S', found %O", expected, last);
    textFormat(&note, "in custom textual format, the absence of terminator implies '%S'", expected);
    mlirOperationEmitOpError(op, textRef(&message), textRef(&note));
    free(message.data);
    free(note.data);
    return false;
  }
  return true;
}

static void appendTypes(Text *text, Datum types) {
  FOR_EACH (type, types.list)
    textFormat(text, type == types.list.data ? "'%T'" : ", '%T'", type->type);
}

static bool verifyInferredTypes(const OpDefinition *definition, MlirOperation op) {
  dataBegin();
  Datum *operands = NULL;
  Datum *results = NULL;
  Datum inputs[] = {listDatum(mlirOperationGetNumOperands(op), &operands), opDatum(op)};
  Datum actual = listDatum(mlirOperationGetNumResults(op), &results);
  FOR_OPERANDS (operand, op)
    operands[operandIndex] = valueDatum(operand);
  FOR_RESULTS (result, op)
    results[resultIndex] = typeDatum(mlirValueGetType(result));
  Datum inferred = evaluateExpression(definition->inference, inputs, 2, placeOf(op));
  bool agrees = inferred.kind == DatumUnknown || dataAreEqual(inferred, actual);
  if (!agrees && datumToPDL(inferred, MlirPDLValueTypeRange).ptr) {
    Text both[2] = {0};
    appendTypes(&both[0], inferred);
    appendTypes(&both[1], actual);
    opError(op, "inferred type(s) %S are incompatible with return type(s) of operation %S",
            textRef(&both[0]), textRef(&both[1]));
    free(both[0].data);
    free(both[1].data);
  }
  dataEnd();
  return agrees || opError(op, "failed to infer returned types");
}

bool verifyRegionsOfDefinedOp(const OpDefinition *definition, MlirOperation op) {
  if (definition->implicitTerminator.ptr && !verifyTerminators(definition, op))
    return false;
  FOR_EACH (check, definition->checks)
    if (check->trait.ptr && !mlirTraitVerify(check->trait, op, true))
      return false;
  return (!definition->inference || verifyInferredTypes(definition, op)) &&
         (!definition->inferenceModel || verifyResultTypes(definition->inferenceModel, op)) &&
         verifyByHook(&definition->verifyRegions, op, NULL, false);
}
