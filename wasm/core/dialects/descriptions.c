#include "core/dialects/descriptions.h"

#include "core/ir/context.h"
#include "core/support/arena.h"
#include "mlir-c/BuiltinAttributes.h"

static Arena arena;

#define NEW(Type, ...) ((Type *)arenaCopy(&arena, &(Type){__VA_ARGS__}, 1, sizeof(Type)))

/// Sets `list` to what `read` makes of each element of an array.
#define READ_LIST(list, description, key, read) \
  do { \
    Description array = entryOf(description, key); \
    (list).count = array.ptr ? mlirArrayAttrGetNumElements(array) : 0; \
    (list).data = arenaAllocate(&arena, (list).count, sizeof *(list).data); \
    for (size_t i = 0; i < (list).count; ++i) { \
      __auto_type element = read(mlirArrayAttrGetElement(array, (intptr_t)i)); \
      memcpy((void *)&(list).data[i], &element, sizeof *(list).data); \
    } \
  } while (0)

Description entryOf(Description description, const char *key) {
  return description.ptr ? mlirDictionaryAttrGetElementByName(description, stringRef(key))
                         : description;
}

static int32_t readNumber(Description number) {
  return (int32_t)mlirIntegerAttrGetValueInt(number);
}
static MlirStringRef readString(Description string) { return mlirStringAttrGetValue(string); }
static MlirIdentifier readName(Description name) { return identifier(readString(name)); }

int64_t numberIn(Description description, const char *key) {
  Description number = entryOf(description, key);
  return number.ptr ? mlirIntegerAttrGetValueInt(number) : 0;
}

MlirStringRef stringIn(Description description, const char *key) {
  Description string = entryOf(description, key);
  return string.ptr ? readString(string) : stringRef("");
}

static MlirIdentifier nameIn(Description description, const char *key) {
  Description name = entryOf(description, key);
  return name.ptr ? readName(name) : (MlirIdentifier){NULL};
}

static const Expression *expressionIn(Description description, const char *key) {
  return (const Expression *)(uintptr_t)numberIn(description, key);
}

static Hook hookIn(Description description, const char *key) {
  Description hook = entryOf(description, key);
  return (Hook){(CallbackId)numberIn(hook, "callback"), stringIn(hook, "name")};
}

static Constraint readConstraint(Description description) {
  return (Constraint){expressionIn(description, "holds"), stringIn(description, "summary")};
}

static Effects effectsIn(Description description) {
  Effects effects;
  READ_LIST(effects.kinds, description, "effects", readNumber);
  return effects;
}

static EnumCase readEnumCase(Description description) {
  return (EnumCase){stringIn(description, "text"), numberIn(description, "value"),
                    numberIn(description, "isGroup")};
}

static const Enum *readEnum(Description description) {
  Enum *values =
      NEW(Enum, .isBits = numberIn(description, "isBits"),
          .printsGroups = numberIn(description, "printsGroups"),
          .separator = stringIn(description, "separator"),
          .cppType = stringIn(description, "cppType"), .summary = stringIn(description, "summary"));
  READ_LIST(values->cases, description, "cases", readEnumCase);
  return values;
}

static Syntax readSyntax(Description description) {
  Syntax syntax = {.kind = (SyntaxKind)numberIn(description, "kind"),
                   .isOfClass = expressionIn(description, "isOfClass"),
                   .stripped = nameIn(description, "stripped"),
                   .impliedType = expressionIn(description, "impliedType")};
  if (entryOf(description, "type").ptr)
    syntax.type = mlirTypeParseGet(theContext, stringIn(description, "type"));
  if (entryOf(description, "values").ptr)
    syntax.values = readEnum(entryOf(description, "values"));
  if (entryOf(description, "element").ptr) {
    Syntax element = readSyntax(entryOf(description, "element"));
    syntax.element = arenaCopy(&arena, &element, 1, sizeof element);
  }
  return syntax;
}

static Element readElement(Description description) {
  Element read = {.kind = (ElementKind)numberIn(description, "kind"),
                  .index = (int)numberIn(description, "index"),
                  .flag = numberIn(description, "flag"),
                  .followsSpace = numberIn(description, "followsSpace"),
                  .text = stringIn(description, "text"),
                  .parse = hookIn(description, "parse"),
                  .print = hookIn(description, "print")};
  READ_LIST(read.children, description, "children", readElement);
  return read;
}

static const Element *formatIn(Description description) {
  if (!entryOf(description, "format").ptr)
    return NULL;
  Element root = readElement(entryOf(description, "format"));
  return arenaCopy(&arena, &root, 1, sizeof root);
}

static Group readGroup(Description description) {
  return (Group){.name = stringIn(description, "name"),
                 .kind = (MlirGroupKind)numberIn(description, "kind"),
                 .constraint = readConstraint(entryOf(description, "constraint")),
                 .syntax = readSyntax(entryOf(description, "syntax")),
                 .sizesAttribute = nameIn(description, "sizesAttribute"),
                 .effects = effectsIn(description),
                 .source = (TypeSource)numberIn(description, "source"),
                 .sourceIndex = (int)numberIn(description, "sourceIndex"),
                 .deduced = expressionIn(description, "deduced")};
}

static Field readField(Description description) {
  return (Field){.name = nameIn(description, "name"),
                 .constraint = readConstraint(entryOf(description, "constraint")),
                 .syntax = readSyntax(entryOf(description, "syntax")),
                 .isOptional = numberIn(description, "isOptional"),
                 .isRequired = numberIn(description, "isRequired"),
                 .isUnit = numberIn(description, "isUnit"),
                 .isSelfType = numberIn(description, "isSelfType"),
                 .fallback = expressionIn(description, "fallback"),
                 .effects = effectsIn(description)};
}

static Check readCheck(Description description) {
  Check check = {.trait = mlirTraitLookUp(stringIn(description, "trait")),
                 .isOfConstraints = numberIn(description, "isOfConstraints")};
  READ_LIST(check.parents, description, "parents", readName);
  return check;
}

#define HOOK(name) .name = hookIn(description, #name)
#define FLAG(name) .name = numberIn(description, #name)

OpDefinition *readOp(Description description) {
  static const char *const partNames[] = {"regions", "results", "successors", "operands"};
  OpDefinition *op = NEW(
      OpDefinition, .name = nameIn(description, "name"),
      .implicitTerminator = nameIn(description, "implicitTerminator"),
      .inference = expressionIn(description, "inference"), .effects = effectsIn(description),
      .speculatability = (MlirSpeculatability)numberIn(description, "speculatability"),
      .format = formatIn(description), .whyGeneric = stringIn(description, "whyGeneric"),
      FLAG(isFromIRDL), FLAG(hasSingleBlocks), FLAG(hasOptionalName), FLAG(isDeclarationIfEmpty),
      FLAG(namesResults), FLAG(formatInfersResults), HOOK(verify), HOOK(verifyRegions),
      HOOK(verifySymbolUses), HOOK(areCastCompatible), HOOK(fold), HOOK(getSuccessorOperands),
      HOOK(getSuccessorForOperands), HOOK(getArgOperands), HOOK(getAsmResultNames),
      HOOK(getAsmBlockArgumentNames), HOOK(bufferize), HOOK(bufferizesToMemoryRead),
      HOOK(bufferizesToMemoryWrite), HOOK(getAliasingValues), HOOK(evaluate));
  for (int part = 0; part < NUM_PARTS; ++part)
    READ_LIST(op->parts[part], description, partNames[part], readGroup);
  READ_LIST(op->attributes, description, "attributes", readField);
  READ_LIST(op->properties, description, "properties", readNumber);
  READ_LIST(op->checks, description, "checks", readCheck);
  READ_LIST(op->predicates, description, "predicates", readConstraint);
  READ_LIST(op->loopRegions, description, "loopRegions", readNumber);
  return op;
}

static MlirGroups groupsIn(const OpDefinition *op, MlirOpPart part, bool hasSizes, bool *hasNames) {
  MlirGroup *groups = arenaAllocate(&arena, op->parts[part].count, sizeof *groups);
  for (size_t i = 0; i < op->parts[part].count; ++i) {
    groups[i] = (MlirGroup){op->parts[part].data[i].name, op->parts[part].data[i].kind};
    *hasNames |= groups[i].name.length > 0;
  }
  return (MlirGroups){groups, op->parts[part].count, hasSizes};
}

MlirOpSignature *readSignature(const OpDefinition *op, Description description) {
  MlirOpSignature *signature =
      NEW(MlirOpSignature, .name = mlirIdentifierStr(op->name), .isFromODS = true);
  signature->operands =
      groupsIn(op, MlirOpOperands, numberIn(description, "hasOperandSizes"), &signature->hasNames);
  signature->results =
      groupsIn(op, MlirOpResults, numberIn(description, "hasResultSizes"), &signature->hasNames);
  return signature;
}

KindDefinition *readKind(Description description) {
  KindDefinition *kind =
      NEW(KindDefinition, .mnemonic = stringIn(description, "mnemonic"),
          .record = stringIn(description, "record"), .format = formatIn(description),
          FLAG(hasAnyParameters), FLAG(keepsText), HOOK(verify), HOOK(representation));
  READ_LIST(kind->parameters, description, "parameters", readField);
  READ_LIST(kind->cppTypes, description, "cppTypes", readString);
  return kind;
}

DialectDefinition *readDialect(Description description) {
  return NEW(DialectDefinition, FLAG(isFromODS), FLAG(keepsUnknownTypes), FLAG(isInlinable),
             HOOK(materializeConstant), HOOK(materializeCallConversion), HOOK(isLegalToInline),
             HOOK(isLegalToInlineCall), HOOK(isLegalToInlineInto), HOOK(canonicalize),
             HOOK(verifyOperationAttribute));
}
