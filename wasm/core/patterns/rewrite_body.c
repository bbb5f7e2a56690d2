#include "core/patterns/rewrite_body.h"

#include "core/changes/creation.h"
#include "core/changes/refusals.h"
#include "core/changes/steps.h"
#include "core/ir/context.h"
#include "core/ir/pdl_values.h"
#include "core/irdl/signatures.h"
#include "core/patterns/attempt.h"
#include "core/patterns/callbacks.h"
#include "core/patterns/match_log.h"
#include "core/patterns/pattern_steps.h"
#include "core/patterns/trial.h"
#include "mlir-c/BuiltinAttributes.h"

typedef enum Opcode {
  ApplyRewrite,
  CreateAttribute,
  CreateOperation,
  CreateRange,
  CreateType,
  CreateTypes,
  Erase,
  Finalize,
  GetResult,
  GetResults,
  GetValueType,
  Replace,
} Opcode;

/// The pdl_interp op behind each opcode, and the attribute that says the most about it.
static const char *const spellings[][2] = {
    {"pdl_interp.apply_rewrite", "name"},
    {"pdl_interp.create_attribute", "value"},
    {"pdl_interp.create_operation", "name"},
    {"pdl_interp.create_range", "-"},
    {"pdl_interp.create_type", "value"},
    {"pdl_interp.create_types", "value"},
    {"pdl_interp.erase", "-"},
    {"pdl_interp.finalize", "-"},
    {"pdl_interp.get_result", "index"},
    {"pdl_interp.get_results", "index"},
    {"pdl_interp.get_value_type", "-"},
    {"pdl_interp.replace", "-"},
};

struct Instruction {
  Opcode opcode;
  MlirLocation site;
  MlirAttribute attribute;
  LIST(uint32_t) operandSlots;
  uint32_t firstResultSlot;
  LIST(int32_t) resultKinds;
  const Function *function;
  /// The parts of a new op that are known ahead.
  OperationRecipe recipe;
};

static void compileCreation(PatternSet *set, MlirOperation op, Instruction *instruction) {
  MlirAttribute names = attributeOf(op, "inputAttributeNames");
  intptr_t count = mlirArrayAttrGetNumElements(names);
  MlirIdentifier *identifiers = arenaAllocate(&set->arena, count, sizeof *identifiers);
  for (intptr_t i = 0; i < count; ++i)
    identifiers[i] = identifier(mlirStringAttrGetValue(mlirArrayAttrGetElement(names, i)));
  instruction->recipe.name = identifier(mlirStringAttrGetValue(instruction->attribute));
  instruction->recipe.attributeNames = (IdentifierList){identifiers, count};
  instruction->recipe.infersResults = attributeOf(op, "inferredResultTypes").ptr != NULL;
}

static void assignSlot(Map *slots, MlirValue value) {
  mapSet(slots, pointerKey(value.ptr), slots->count + 1);
}

static Instruction compileInstruction(PatternSet *set, MlirOperation op, Map *slots) {
  Instruction instruction = {.site = placeOf(op), .firstResultSlot = slots->count};
  while (!isNamed(op, spellings[instruction.opcode][0]))
    ++instruction.opcode;
  instruction.attribute = attributeOf(op, spellings[instruction.opcode][1]);

  instruction.operandSlots.count = mlirOperationGetNumOperands(op);
  uint32_t *operands = arenaAllocate(&set->arena, instruction.operandSlots.count, sizeof *operands);
  FOR_OPERANDS (operand, op)
    operands[operandIndex] = mapGet(slots, pointerKey(operand.ptr)) - 1;
  instruction.operandSlots.data = operands;
  instruction.resultKinds.data = pdlResultKinds(&set->arena, op);
  instruction.resultKinds.count = mlirOperationGetNumResults(op);
  FOR_RESULTS (result, op)
    assignSlot(slots, result);

  if (instruction.opcode == ApplyRewrite)
    instruction.function = calledFunction(set, op);
  if (instruction.opcode == CreateOperation)
    compileCreation(set, op, &instruction);
  return instruction;
}

RewriteBody *compileRewriteBody(PatternSet *set, const Pattern *pattern, MlirBlock function) {
  RewriteBody *body = arenaAllocate(&set->arena, 1, sizeof *body);
  body->pattern = pattern;
  body->numInputs = mlirBlockGetNumArguments(function);
  body->instructions = arenaAllocate(
      &set->arena, countOperations(mlirBlockGetParentOperation(function)), sizeof(Instruction));
  Map slots = {0};
  FOR_ARGUMENTS (argument, function)
    assignSlot(&slots, argument);
  FOR_OPERATIONS (op, function)
    body->instructions[body->numInstructions++] = compileInstruction(set, op, &slots);
  body->slots = arenaAllocate(&set->arena, slots.count, sizeof *body->slots);
  mapClear(&slots);
  return body;
}

/// The operands of the running instruction: as they are, and flattened by kind.
static struct {
  VECTOR(MlirPDLValue) all;
  VECTOR(MlirValue) values;
  VECTOR(MlirType) types;
  VECTOR(MlirAttribute) attributes;
} operands;

static bool gatherOperands(const RewriteBody *body, const Instruction *instruction) {
  operands.all.count = operands.values.count = operands.types.count = operands.attributes.count = 0;
  FOR_EACH (slot, instruction->operandSlots) {
    MlirPDLValue operand = body->slots[*slot];
    if (!operand.ptr)
      return refuseChange(CODE("untyped-attribute"), NO_OPERATION,
                          "uses the type of an attribute that has none");
    PUSH(operands.all, operand);
    if (operand.kind == MlirPDLValueValue)
      PUSH(operands.values, operand.value);
    else if (operand.kind == MlirPDLValueType)
      PUSH(operands.types, operand.type);
    else if (operand.kind == MlirPDLValueAttribute)
      PUSH(operands.attributes, operand.attribute);
    for (size_t i = 0; operand.kind == MlirPDLValueValueRange && i < operand.count; ++i)
      PUSH(operands.values, operand.values[i]);
    for (size_t i = 0; operand.kind == MlirPDLValueTypeRange && i < operand.count; ++i)
      PUSH(operands.types, operand.types[i]);
  }
  return true;
}

/// Upstream fuses the locations of all matched ops. Along a chain of rewrites that grows without
/// bound, so past this many a new op keeps only the root's first location.
enum { MOST_FUSED_LOCATIONS = 64 };

static MlirLocation fuseLocations(const MlirPDLValue *matchedOps, size_t count) {
  static VECTOR(MlirLocation) locations;
  locations.count = 0;
  intptr_t total = 0;
  for (size_t i = 0; i < count; ++i) {
    PUSH(locations, mlirOperationGetLocation(matchedOps[i].op));
    total += mlirLocationGetNumFused(locations.data[i]);
  }
  MlirStringRef file;
  unsigned line = 0;
  unsigned column = 0;
  if (total > MOST_FUSED_LOCATIONS &&
      mlirLocationFindFileLineCol(placeOf(attempt->candidate), &file, &line, &column))
    return mlirLocationFileLineColGet(theContext, file, line, column);
  return mlirLocationFusedGet(theContext, (intptr_t)count, locations.data, (MlirAttribute){NULL});
}

/// Returns how many elements each of the running instruction's values, or each of its types, has.
static IntList sizesOfEntries(MlirPDLValueKind single, MlirPDLValueKind range) {
  static VECTOR(int32_t) sizes;
  sizes.count = 0;
  FOR_EACH (entry, operands.all)
    if (entry->kind == single || entry->kind == range)
      PUSH(sizes, entry->kind == range ? (int32_t)entry->count : 1);
  return (IntList){sizes.data, sizes.count};
}

/// A pattern cannot count a range, so an IRDL op that needs segment sizes gets them from here.
static IdentifierList addSegmentSizes(const OperationRecipe *recipe) {
  const MlirOpSignature *signature = signatureNamed(recipe->name);
  if (!signature)
    return recipe->attributeNames;
  static VECTOR(MlirIdentifier) names;
  names.count = 0;
  FOR_EACH (name, recipe->attributeNames)
    PUSH(names, *name);
  for (int ofResults = 0; ofResults < 2; ++ofResults) {
    IntList sizes = ofResults ? sizesOfEntries(MlirPDLValueType, MlirPDLValueTypeRange)
                              : sizesOfEntries(MlirPDLValueValue, MlirPDLValueValueRange);
    MlirNamedAttribute missing =
        missingSegmentSizes(signature, ofResults, recipe->attributeNames, sizes);
    if (missing.attribute.ptr) {
      PUSH(names, missing.name);
      PUSH(operands.attributes, missing.attribute);
    }
  }
  return (IdentifierList){names.data, names.count};
}

/// A rule of DRR passes on an optional attribute whether or not the matched op has it.
static IdentifierList dropAbsentAttributes(IdentifierList given) {
  static VECTOR(MlirIdentifier) names;
  names.count = 0;
  for (size_t i = 0; i < given.count; ++i) {
    if (isAbsent(operands.attributes.data[i]))
      continue;
    operands.attributes.data[names.count] = operands.attributes.data[i];
    PUSH(names, given.data[i]);
  }
  operands.attributes.count = names.count;
  return (IdentifierList){names.data, names.count};
}

static bool createOperation(const Instruction *instruction, MlirLocation location,
                            MlirPDLValue *result) {
  OperationRecipe recipe = instruction->recipe;
  recipe.attributeNames = dropAbsentAttributes(recipe.attributeNames);
  recipe.attributeNames = addSegmentSizes(&recipe);
  recipe.location = location;
  recipe.operands = (ValueList){operands.values.data, operands.values.count};
  recipe.attributes = (AttributeList){operands.attributes.data, operands.attributes.count};
  recipe.results = (TypeList){operands.types.data, operands.types.count};
  *result = (MlirPDLValue){.kind = MlirPDLValueOperation,
                           .op = rewriterCreate(pointBefore(attempt->candidate), &recipe)};
  return result->ptr != NULL;
}

static bool selectResults(const Instruction *instruction, MlirPDLValue *result) {
  MlirOperation op = operands.all.data[0].op;
  int index =
      instruction->attribute.ptr ? (int)mlirIntegerAttrGetValueInt(instruction->attribute) : -1;
  if (instruction->opcode == GetResults)
    *result =
        pdlGroup(op, true, pdlResults(op), index, pdlIsRange(instruction->resultKinds.data[0]));
  else if (index >= 0 && index < mlirOperationGetNumResults(op))
    *result = (MlirPDLValue){.kind = MlirPDLValueValue, .value = mlirOperationGetResult(op, index)};
  else
    result->ptr = NULL;
  return result->ptr || refuseChange(CODE("no-such-result"), op,
                                     "cannot take result %d of %O, which has %n; they are "
                                     "numbered from 0",
                                     index, op, mlirOperationGetNumResults(op), "result");
}

/// Upstream's ranges of matched operands are views, which see a replacement at once.
static void updateInputRanges(const RewriteBody *body, MlirOperation replaced) {
  for (size_t slot = 0; slot < body->numInputs; ++slot) {
    MlirPDLValue range = body->slots[slot];
    for (size_t i = 0; range.kind == MlirPDLValueValueRange && i < range.count; ++i)
      if (definingOperation(range.values[i]).ptr == replaced.ptr)
        ((MlirValue *)range.values)[i] =
            operands.values.data[mlirOpResultGetResultNumber(range.values[i])];
  }
}

static bool replace(const RewriteBody *body) {
  MlirOperation op = operands.all.data[0].op;
  if (!rewriterReplace(op, (ValueList){operands.values.data, operands.values.count}))
    return false;
  if (!backend->deferral)
    updateInputRanges(body, op);
  return true;
}

static HostAnswer applyRewrite(const Instruction *instruction, MlirPDLValue *results) {
  FOR_EACH (value, operands.values)
    if (!checkUsable(*value, rewrite->root))
      return HostFailed;
  Call call = {instruction->function,
               instruction->site,
               operands.all.data,
               operands.all.count,
               instruction->resultKinds.data,
               instruction->resultKinds.count,
               false};
  HostAnswer answer = callFunction(&call, results);
  if (answer == HostSaidNo)
    trialNoteRefusal(&call);
  return answer;
}

static HostAnswer execute(const RewriteBody *body, const Instruction *instruction,
                          MlirLocation location) {
  MlirPDLValue *result = &body->slots[instruction->firstResultSlot];
  bool succeeded = true;
  switch (instruction->opcode) {
  case ApplyRewrite:
    return applyRewrite(instruction, result);
  case CreateAttribute:
    *result = (MlirPDLValue){.kind = MlirPDLValueAttribute, .attribute = instruction->attribute};
    break;
  case CreateOperation:
    succeeded = createOperation(instruction, location, result);
    break;
  case CreateRange:
    *result = instruction->resultKinds.data[0] == MlirPDLValueTypeRange
                  ? pdlRange(MlirPDLValueTypeRange, operands.types.data, operands.types.count)
                  : pdlRange(MlirPDLValueValueRange, operands.values.data, operands.values.count);
    break;
  case CreateType:
  case CreateTypes:
    *result = pdlTypeLiteral(instruction->attribute);
    break;
  case Erase:
    succeeded = rewriterEraseBeforeUsers(operands.all.data[0].op);
    break;
  case Finalize:
    break;
  case GetResult:
  case GetResults:
    succeeded = selectResults(instruction, result);
    break;
  case GetValueType:
    *result = pdlTypeOf(operands.all.data[0]);
    break;
  case Replace:
    succeeded = replace(body);
    break;
  }
  return succeeded ? HostSaidYes : HostFailed;
}

static void enterSite(const RewriteBody *body, const Instruction *instruction) {
  siteSwitch((Site){instruction->site, body->pattern->name, attempt->candidate});
}

static HostAnswer checkErasures(const RewriteBody *body) {
  for (size_t i = 0; i < body->numInstructions; ++i) {
    const Instruction *instruction = &body->instructions[i];
    enterSite(body, instruction);
    if (instruction->opcode == Erase &&
        !checkUnused(body->slots[instruction->operandSlots.data[0]].op))
      return HostFailed;
  }
  return HostSaidYes;
}

bool runRewriteBody(const MlirPDLValue *arguments, size_t numArguments, MlirPDLValue *results,
                    void *userData) {
  (void)results;
  const RewriteBody *body = userData;
  if (!patternMayApply(body->pattern) || matchLogIsOutranked(body->pattern))
    return false;
  beginPatternStep(body->pattern);
  size_t firstLoop = body->numInputs + body->numMatchedOps;
  matchLogBindings(body->pattern, arguments + firstLoop, numArguments - firstLoop);
  memcpy(body->slots, arguments, body->numInputs * sizeof *arguments);

  MlirLocation location = {NULL};
  HostAnswer answer = HostSaidYes;
  for (size_t i = 0; i < body->numInstructions && answer == HostSaidYes; ++i) {
    const Instruction *instruction = &body->instructions[i];
    if (instruction->opcode == CreateOperation && !location.ptr)
      location = fuseLocations(arguments + body->numInputs, body->numMatchedOps);
    enterSite(body, instruction);
    answer = gatherOperands(body, instruction) ? execute(body, instruction, location) : HostFailed;
  }
  return endPatternStep(answer == HostSaidYes && !backend->deferral ? checkErasures(body) : answer);
}
