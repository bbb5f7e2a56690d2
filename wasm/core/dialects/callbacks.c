#include "core/dialects/callbacks.h"

#include "core/dialects/bufferizing.h"
#include "core/dialects/folding.h"
#include "core/dialects/inlining.h"
#include "core/dialects/op_verifier.h"
#include "core/expressions/expression.h"
#include "core/formats/kinds.h"
#include "core/formats/ops.h"
#include "core/formats/values.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"

static bool verify(void *definition, MlirOperation op) { return verifyDefinedOp(definition, op); }

static bool verifyRegions(void *definition, MlirOperation op) {
  return verifyRegionsOfDefinedOp(definition, op);
}

static MlirParsed parse(void *definition, MlirAsmParser parser) {
  return parseDefinedOp(definition, parser);
}

static void print(void *definition, MlirOperation op, MlirAsmPrinter printer,
                  MlirStringRef defaultDialect) {
  printDefinedOp(definition, op, printer, defaultDialect);
}

static const Field *fieldOfProperty(const OpDefinition *definition, size_t property) {
  return &definition->attributes.data[definition->properties.data[property]];
}

static bool canHold(void *definition, size_t property, MlirAttribute attribute) {
  return mayHold(fieldOfProperty(definition, property)->syntax.isOfClass, attributeDatum(attribute),
                 NO_OPERATION);
}

static MlirStringRef objectTo(void *definition, size_t property, MlirAttribute attribute) {
  const Constraint *constraint = &fieldOfProperty(definition, property)->constraint;
  return mayHold(constraint->holds, attributeDatum(attribute), NO_OPERATION) ? (MlirStringRef){0}
                                                                             : constraint->summary;
}

static void addDefaults(void *definition, void (*add)(MlirNamedAttribute, void *), void *userData) {
  FOR_EACH (field, ((const OpDefinition *)definition)->attributes) {
    MlirAttribute fallback = field->isOptional ? (MlirAttribute){NULL} : defaultOf(field);
    if (fallback.ptr)
      add((MlirNamedAttribute){field->name, fallback}, userData);
  }
}

static bool answer(void *data, MlirOpQuestion question, MlirOperation op) {
  const OpDefinition *definition = data;
  switch (question) {
  case MlirAreCastCompatible:
    return verifyByHook(&definition->areCastCompatible, op, NULL, true);
  case MlirVerifySymbolUses:
    return verifyByHook(&definition->verifySymbolUses, op, NULL, false);
  case MlirIsDeclaration:
    return definition->isDeclarationIfEmpty && !bodyOf(op).ptr;
  case MlirIsOptionalSymbol:
    return definition->hasOptionalName;
  }
  return false;
}

static MlirOperandSpan spanOfGroup(const OpDefinition *definition, MlirOperation op, int index) {
  MlirValueGroup span = findGroup(definition, op, MlirOpOperands, index);
  return (MlirOperandSpan){span.start, span.size, index};
}

/// Without a hook, the arguments of a call are its first variadic group, or else all its operands.
static MlirOperandSpan findOperands(void *data, MlirOperation op, int successor) {
  const OpDefinition *definition = data;
  const Hook *hook =
      successor < 0 ? &definition->getArgOperands : &definition->getSuccessorOperands;
  if (!hook->callback) {
    FOR_EACH (group, definition->parts[MlirOpOperands])
      if (group->kind == MlirGroupVariadic)
        return spanOfGroup(definition, op, (int)(group - definition->parts[MlirOpOperands].data));
    return spanOfGroup(definition, op, ALL_GROUPS);
  }
  MlirOperandSpan span = {0, 0, -1};
  if (hookIsRunningOn(hook, op.ptr))
    return span;
  HookCall call = {.hook = hook, .place = placeOf(op)};
  if (callHook(&call, (MlirPDLValue[]){opArgument(op), numberArgument(successor)}, 2) ==
      HostSaidYes)
    span = spanOfGroup(definition, op, (int)numberFrom(&call, 0));
  releaseHookCall(&call);
  return span;
}

static MlirBlock chooseSuccessor(void *data, MlirOperation op, const MlirAttribute *constants) {
  HookCall call = {.hook = &((const OpDefinition *)data)->getSuccessorForOperands,
                   .place = placeOf(op)};
  MlirBlock chosen = {NULL};
  if (call.hook->callback && callWithConstants(&call, op, constants) == HostSaidYes)
    chosen = mlirOperationGetSuccessor(op, (intptr_t)numberFrom(&call, 0));
  releaseHookCall(&call);
  return chosen;
}

static void nameValues(void *data, MlirOperation op, MlirRegion region,
                       MlirValueNameCallback setName, void *userData) {
  const OpDefinition *definition = data;
  const Hook *hook =
      region.ptr ? &definition->getAsmBlockArgumentNames : &definition->getAsmResultNames;
  if (!hook->callback) {
    for (size_t i = 0;
         !region.ptr && definition->namesResults && i < definition->parts[MlirOpResults].count;
         ++i) {
      MlirValueGroup span = findGroup(definition, op, MlirOpResults, (int)i);
      if (span.size > 0)
        setName(mlirOperationGetResult(op, span.start),
                definition->parts[MlirOpResults].data[i].name, userData);
    }
    return;
  }
  // Whatever a hook prints is numbered, which asks all such hooks.
  static bool isNaming;
  if (isNaming || (region.ptr && !mlirRegionGetFirstBlock(region).ptr))
    return;
  int regionNumber = -1;
  FOR_REGIONS (candidate, op)
    regionNumber = candidate.ptr == region.ptr ? (int)candidateIndex : regionNumber;
  HookCall call = {.hook = hook, .place = placeOf(op)};
  isNaming = true;
  HostAnswer given =
      callHook(&call, (MlirPDLValue[]){opArgument(op), numberArgument(regionNumber)}, 2);
  isNaming = false;
  for (size_t i = 0; given == HostSaidYes && i + 1 < call.results.count; i += 2)
    setName(call.results.data[i].value, mlirStringAttrGetValue(call.results.data[i + 1].attribute),
            userData);
  releaseHookCall(&call);
}

static bool isLoopRegion(void *definition, size_t region) {
  FOR_EACH (index, ((const OpDefinition *)definition)->loopRegions)
    if ((size_t)*index == region)
      return true;
  return false;
}

static MlirParsed parseKind(MlirStringRef dialect, bool isType, MlirStringRef mnemonic,
                            MlirStringRef body, MlirAsmParser parser, MlirType type,
                            MlirAttribute *parsed) {
  Text name = {0};
  textFormat(&name, "%s%S.%S", isType ? "!" : "#", dialect, mnemonic);
  const KindDefinition *kind = kindNamed(identifier(textRef(&name)));
  free(name.data);
  const DialectDefinition *owner = dialectNamed(dialect);
  if (!kind && owner->isFromODS && !(isType && owner->keepsUnknownTypes))
    return parseError(parser, mnemonic.data, "unknown %s `%S` in dialect `%S`",
                      isType ? " type" : "attribute", mnemonic, dialect);
  if (!kind || (!kind->format && !kind->keepsText))
    return MlirParsedNothing;
  *parsed = parseKindBody(parser, kind, type, &body);
  return parsed->ptr ? MlirParsedWell : MlirParsedBadly;
}

static bool printKind(MlirAttribute instance, MlirAsmPrinter printer) {
  const KindDefinition *kind = kindOf(instance);
  if (!kind || (!kind->format && !kind->keepsText))
    return false;
  mlirAsmPrinterPrintText(printer, kind->mnemonic);
  printKindBody(printer, kind, instance);
  return true;
}

static bool verifyDialectAttribute(MlirStringRef dialect, MlirOperation op,
                                   MlirNamedAttribute named) {
  MlirPDLValue name =
      attributeArgument(mlirStringAttrGet(theContext, mlirIdentifierStr(named.name)));
  return verifyByHook(&dialectNamed(dialect)->verifyOperationAttribute, op, &name, false);
}

void setUpDefinedDialects(void (*addCanonicalizations)(MlirStringRef, MlirRewritePatternSet)) {
  static MlirDefinedCallbacks callbacks = {
      .verify = verify,
      .verifyRegions = verifyRegions,
      .parse = parse,
      .print = print,
      .fold = foldDefinedOp,
      .canHold = canHold,
      .objectTo = objectTo,
      .addDefaults = addDefaults,
      .answer = answer,
      .findOperands = findOperands,
      .chooseSuccessor = chooseSuccessor,
      .nameValues = nameValues,
      .isLoopRegion = isLoopRegion,
      .accessesBuffer = accessesBuffer,
      .findAliases = findAliases,
      .bufferize = bufferizeDefinedOp,
      .parseKind = parseKind,
      .printKind = printKind,
      .verifyKind = verifyKind,
      .materializeConstant = materializeConstant,
      .materializeConversion = materializeConversion,
      .mayInline = mayInline,
      .mayInlineInto = mayInlineInto,
      .verifyDialectAttribute = verifyDialectAttribute,
  };
  callbacks.addCanonicalizations = addCanonicalizations;
  mlirSetDefinedCallbacks(&callbacks);
}

static void addEffects(Effects effects, MlirValue value, MlirEffectCallback add, void *userData) {
  FOR_EACH (kind, effects.kinds)
    add(*kind, value, userData);
}

static void getEffects(void *name, MlirOperation op, MlirEffectCallback add, void *userData) {
  const OpDefinition *definition = opNamed((MlirIdentifier){name});
  addEffects(definition->effects, (MlirValue){NULL}, add, userData);
  FOR_EACH (field, definition->attributes)
    if (field->effects.kinds.count > 0 &&
        mlirOperationGetAttributeByName(op, mlirIdentifierStr(field->name)).ptr)
      addEffects(field->effects, (MlirValue){NULL}, add, userData);
  for (int ofResults = 0; ofResults < 2; ++ofResults) {
    MlirOpPart part = ofResults ? MlirOpResults : MlirOpOperands;
    FOR_EACH (group, definition->parts[part]) {
      if (group->effects.kinds.count == 0)
        continue;
      MlirValueGroup span =
          findGroup(definition, op, part, (int)(group - definition->parts[part].data));
      for (int i = span.start; i < span.start + span.size; ++i)
        addEffects(group->effects,
                   (ofResults ? mlirOperationGetResult : mlirOperationGetOperand)(op, i), add,
                   userData);
    }
  }
}

static MlirSpeculatability getSpeculatability(void *name, MlirOperation op) {
  (void)op;
  return opNamed((MlirIdentifier){name})->speculatability;
}

static bool inferReturnTypes(void *rule, MlirLocation location, const MlirValue *operands,
                             size_t numOperands, MlirAttribute attributes, MlirTypesCallback add,
                             void *userData) {
  dataBegin();
  Datum inputs[] = {datumFromPDL((MlirPDLValue){
                        .kind = MlirPDLValueValueRange, .count = numOperands, .values = operands}),
                    attributeDatum(attributes)};
  MlirPDLValue types =
      datumToPDL(evaluateExpression(rule, inputs, 2, location), MlirPDLValueTypeRange);
  if (types.ptr)
    add((intptr_t)types.count, (MlirType *)types.types, userData);
  dataEnd();
  return types.ptr != NULL;
}

const MlirModelCallbacks declaredModels = {.getEffects = getEffects,
                                           .getSpeculatability = getSpeculatability,
                                           .inferReturnTypes = inferReturnTypes};
