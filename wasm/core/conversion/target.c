#include "core/conversion/target.h"

#include "capi/Registration.h"
#include "core/boundary/diagnostics.h"
#include "core/changes/host_calls.h"
#include "core/conversion/converters.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/syntax/op_facts.h"
#include "core/syntax/suggestions.h"
#include "mlir-c/BuiltinTypes.h"

/// Whether the callback that was asked last had no opinion.
static bool abstained;

Target *labTargetCreate(void) {
  Target *target = calloc(1, sizeof *target);
  target->upstream = mlirConversionTargetCreate(theContext);
  return target;
}

void labTargetDestroy(Target *target) {
  mlirConversionTargetDestroy(target->upstream);
  FOR_EACH (converter, target->converters)
    mlirTypeConverterDestroy(*converter);
  free(target->converters.data);
  free((void *)target->rules.data);
  mapClear(&target->ruleOfName);
  arenaDestroy(&target->arena);
  free(target);
}

void labLegalityAbstain(void) { abstained = true; }

static MlirLegality askCallback(MlirOperation op, void *rule) {
  if (errorIsPending())
    return MlirLegalityUnknown;
  MlirPDLValue argument = {.kind = MlirPDLValueOperation, .op = op};
  abstained = false;
  HostAnswer answer = callFromUpstream((Access){.reader = "a callback of a conversion target"},
                                       ((const Rule *)rule)->callback, &argument, 1);
  if (answer == HostFailed)
    reportError(CODE("legality-callback-failed"), placeOf(op),
                "the callback that says whether this %O is legal %S", op, lastFailure());
  if (abstained || answer == HostFailed)
    return MlirLegalityUnknown;
  return answer == HostSaidYes ? MlirLegal : MlirIllegal;
}

static Rule *keepRule(Target *target, Rule rule) {
  Rule *kept = arenaCopy(&target->arena, &rule, 1, sizeof rule);
  PUSH(target->rules, kept);
  mapClear(&target->ruleOfName);
  return kept;
}

static void warnIfUnknown(MlirRuleScope scope, MlirStringRef name) {
  Text why = {0};
  if (scope == MlirRuleForOp && !operationNameIsAllowed(name))
    describeUnknownOperation(&why, name);
  else if (scope == MlirRuleForDialect && !mlirContextIsKnownDialect(theContext, name) &&
           !mlirContextGetAllowUnregisteredDialects(theContext))
    textFormat(&why, "there is no such dialect");
  if (why.count > 0)
    reportWarning(CODE_WITH("target-names-unknown", {"name", name}), NO_LOCATION,
                  "the conversion target's rule for '%S' has no effect: %S", name, textRef(&why));
  free(why.data);
}

void labTargetAddRule(Target *target, int32_t scope, MlirIdentifier name, int32_t action,
                      CallbackId callback) {
  Rule *rule = keepRule(
      target, (Rule){(MlirRuleScope)scope, name, (RuleAction)action, callback, {NULL}, false});
  MlirStringRef text = mlirIdentifierStr(name);
  if (rule->scope == MlirRuleForOp)
    loadDialectOfName(text);
  if (action == RuleRecursive) {
    mlirConversionTargetMarkRecursivelyLegal(target->upstream, text, callback ? askCallback : NULL,
                                             rule);
    return;
  }
  warnIfUnknown(rule->scope, text);
  if (action == RuleDynamic)
    mlirConversionTargetAddDynamicRule(target->upstream, rule->scope, text, askCallback, rule);
  else
    mlirConversionTargetAddRule(target->upstream, rule->scope, text, action == RuleLegal);
}

static void keepTypeRule(Target *target, MlirStringRef name) {
  MlirTypeConverter converter = target->converters.data[target->converters.count - 1];
  loadDialectOfName(name);
  keepRule(target, (Rule){MlirRuleForOp, identifier(name), RuleByTypes, 0, converter, false});
  if (!stringStartsWith(name, "scf."))
    mlirConversionTargetAddTypeRule(target->upstream, name, converter);
}

void labTargetAddStructural(Target *target, CallbackId typeConverter) {
  static const char *const names[] = {"func.func",  "func.call", "func.return",  "cf.br",
                                      "cf.cond_br", "cf.switch", "scf.for",      "scf.if",
                                      "scf.while",  "scf.yield", "scf.condition"};
  MlirTypeConverter converter = converterCreate(typeConverter);
  PUSH(target->converters, converter);
  for (size_t i = 0; i < sizeof names / sizeof *names; ++i)
    keepTypeRule(target, stringRef(names[i]));
  mlirConversionTargetAddSCFTypeRules(target->upstream, converter);
}

/// A function of the user's own dialect is legal by its types too, unless a rule has more to say.
static void considerFunction(MlirStringRef name, void *target) {
  if (!mlirOperationNameIsFunction(theContext, name) || factsOf(name))
    return;
  const Rule *rule = findRule(target, identifier(name));
  if (!rule || (rule->scope == MlirRuleForDialect && rule->action == RuleLegal))
    keepTypeRule(target, name);
}

void labTargetFinish(Target *target) {
  if (target->converters.count > 0)
    mlirContextForEachOperationName(theContext, considerFunction, target);
}

const Rule *findRule(Target *target, MlirIdentifier opName) {
  uint32_t known = mapGet(&target->ruleOfName, pointerKey(opName.ptr));
  if (known)
    return known == 1 ? NULL : (const Rule *)(uintptr_t)known;
  MlirIdentifier dialect = identifier(dialectOfName(mlirIdentifierStr(opName)));
  const Rule *found = NULL;
  FOR_EACH (entry, target->rules) {
    const Rule *rule = *entry;
    bool covers = rule->scope == MlirRuleForRest ||
                  rule->name.ptr == (rule->scope == MlirRuleForOp ? opName.ptr : dialect.ptr);
    if (covers && rule->action != RuleRecursive && (!found || rule->scope <= found->scope))
      found = rule;
  }
  mapSet(&target->ruleOfName, pointerKey(opName.ptr), found ? (uintptr_t)found : 1);
  return found;
}

static void considerType(Verdict *verdict, MlirType type) {
  if (verdict->type.ptr)
    return;
  verdict->numConverted =
      mlirTypeConverterConvert(verdict->rule->converter, type, &verdict->converted);
  if (verdict->numConverted != 1 || verdict->converted.ptr != type.ptr)
    verdict->type = type;
}

static void findUnconvertedType(Verdict *verdict, MlirOperation op) {
  MlirType signature = mlirOperationGetFunctionType(op);
  for (intptr_t i = 0; signature.ptr && i < mlirFunctionTypeGetNumInputs(signature); ++i)
    considerType(verdict, mlirFunctionTypeGetInput(signature, i));
  for (intptr_t i = 0; signature.ptr && i < mlirFunctionTypeGetNumResults(signature); ++i)
    considerType(verdict, mlirFunctionTypeGetResult(signature, i));
  FOR_RESULTS (result, op)
    considerType(verdict, mlirValueGetType(result));
  // A condition or a bound comes first, and does not count.
  for (intptr_t i = mlirOperationGetNumOperands(op); i-- > 0;)
    considerType(verdict, mlirValueGetType(mlirOperationGetOperand(op, i)));
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region)
      FOR_ARGUMENTS (argument, block)
        considerType(verdict, mlirValueGetType(argument));
}

Verdict verdictOnRefused(Target *target, MlirOperation op) {
  const Rule *rule = findRule(target, mlirOperationGetName(op));
  bool isUnknown = !rule || (rule->action == RuleDynamic && abstained);
  Verdict verdict = {.legality = isUnknown ? MlirLegalityUnknown : MlirIllegal, .rule = rule};
  if (rule && rule->action == RuleByTypes)
    findUnconvertedType(&verdict, op);
  return verdict;
}

static void describeTypes(Text *text, const Verdict *verdict) {
  if (!verdict->type.ptr)
    textFormat(text, "its types %s converted", verdict->legality == MlirLegal ? "are" : "are not");
  else if (verdict->numConverted < 0)
    textFormat(text, "it has the type %T, which has no conversion", verdict->type);
  else if (verdict->numConverted == 1)
    textFormat(text, "it has the type %T, which must become %T", verdict->type, verdict->converted);
  else
    textFormat(text, "it has the type %T, which must become %n", verdict->type,
               verdict->numConverted, "type");
}

void describeVerdict(Text *text, const Verdict *verdict) {
  static const char *const answers[] = {"calls it legal", "calls it illegal", "has no opinion"};
  const Rule *rule = verdict->rule;
  const char *word = verdict->legality == MlirLegal ? "legal" : "illegal";
  if (!rule)
    textFormat(text, verdict->legality == MlirLegal ? "it is inside a recursively legal op"
                                                    : "it is not marked legal");
  else if (rule->isOfPass && rule->action == RuleDynamic)
    textFormat(text, "the pass's rule for such ops %s", answers[verdict->legality]);
  else if (rule->isOfPass)
    textFormat(text, "the pass marks it %s", word);
  else if (rule->action == RuleByTypes)
    describeTypes(text, verdict);
  else if (rule->scope == MlirRuleForRest)
    textFormat(text, "the callback for unknown ops %s", answers[verdict->legality]);
  else if (rule->action == RuleDynamic)
    textFormat(text, "the callback for '%S' %s", mlirIdentifierStr(rule->name),
               answers[verdict->legality]);
  else if (rule->scope == MlirRuleForDialect)
    textFormat(text, "its dialect '%S' is marked %s", mlirIdentifierStr(rule->name), word);
  else
    textFormat(text, "it is marked %s", word);
}

void appendVerdict(Text *json, const Verdict *verdict) {
  static const char *const words[] = {"legal", "illegal", "unknown"};
  static Text reason;
  reason.count = 0;
  describeVerdict(&reason, verdict);
  textFormat(json, "\"legality\":\"%s\",\"reason\":%j", words[verdict->legality], textRef(&reason));
}
