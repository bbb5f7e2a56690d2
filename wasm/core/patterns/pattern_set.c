#include "core/patterns/pattern_set.h"

#include "capi/Rewrite.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/ir/context.h"
#include "core/patterns/lowering.h"
#include "core/patterns/pattern_module.h"
#include "core/patterns/pattern_steps.h"
#include "core/patterns/pattern_warnings.h"
#include "mlir-c/BuiltinAttributes.h"

PatternSet *labPatternSetCreate(void) {
  PatternSet *set = calloc(1, sizeof *set);
  set->definitions =
      mlirModuleGetOperation(mlirModuleCreateEmpty(mlirLocationUnknownGet(theContext)));
  return set;
}

void labPatternSetDestroy(PatternSet *set) {
  if (set->numAttempts > 0 && !checkNoRewriteRuns("dispose of the patterns"))
    return;
  FOR_EACH (dialect, set->dialects)
    releaseOperationNamesOf(*dialect);
  if (set->frozen.ptr)
    mlirFrozenRewritePatternSetDestroy(set->frozen);
  FOR_EACH (pattern, set->patterns)
    mlirPDLMatchPlanDestroy((*pattern)->plan);
  FOR_EACH (converter, set->structural)
    mlirTypeConverterDestroy(*converter);
  free(set->structural.data);
  FOR_EACH (population, set->populations)
    if (population->converter.ptr)
      mlirLLVMTypeConverterDestroy(population->converter);
  free(set->populations.data);
  mlirOperationDestroy(set->definitions);
  free(set->dialects.data);
  mapClear(&set->functionOfAlias);
  arenaDestroy(&set->arena);
  free((void *)set->patterns.data);
  free(set->functions.data);
  free(set);
}

static Pattern *addPattern(PatternSet *set, MlirStringRef name, int benefit) {
  Pattern *pattern = arenaAllocate(&set->arena, 1, sizeof *pattern);
  PUSH(set->patterns, pattern);
  Text *label = resultText();
  textFormat(label, name.length ? "%S" : "%S#%d", name, set->patterns.count);
  pattern->name = identifier(textRef(label));
  pattern->benefit = benefit;
  pattern->set = set;
  return pattern;
}

static void holdOperationName(PatternSet *set, MlirStringRef name) {
  MlirIdentifier dialect = identifier(dialectOfName(name));
  FOR_EACH (held, set->dialects)
    if (held->ptr == dialect.ptr)
      return;
  PUSH(set->dialects, dialect);
  holdOperationNamesOf(dialect);
}

void labPatternSetAddCallback(PatternSet *set, MlirStringRef rootName, MlirStringRef name,
                              int32_t benefit, CallbackId callback) {
  set->firstOfLast = set->patterns.count;
  Pattern *pattern = addPattern(set, name, benefit);
  pattern->callback = callback;
  if (rootName.length == 0)
    return;
  pattern->rootName = identifier(rootName);
  holdOperationName(set, rootName);
  warnIfOperationIsUnknown(pattern, rootName, NO_LOCATION);
}

void labPatternSetAddFunction(PatternSet *set, MlirIdentifier name, bool isConstraint,
                              CallbackId callback) {
  PUSH(set->functions, (Function){name, callback, isConstraint, NO_LOCATION});
}

const Function *calledFunction(const PatternSet *set, MlirOperation call) {
  uint32_t position = mapGet(&set->functionOfAlias, pointerKey(attributeOf(call, "name").ptr));
  return &set->functions.data[position - 1];
}

static void reportUnregistered(const Pattern *pattern, MlirOperation call, MlirStringRef name,
                               bool isConstraint, bool isOtherKind) {
  reportError(CODE_WITH("unregistered-function", {"function", name},
                        {"kind", stringRef(isConstraint ? "constraint" : "rewrite")},
                        {"pattern", mlirIdentifierStr(pattern->name)}),
              placeOf(call),
              "pattern '%S' calls the %s '%S', which is %s; provide it with "
              "pdl.register%sFunction(%j, ...)",
              mlirIdentifierStr(pattern->name), isConstraint ? "constraint" : "rewrite function",
              name, isOtherKind ? "registered as the other kind of function" : "not registered",
              isConstraint ? "Constraint" : "Rewrite", name);
  MlirStringRef file = {0};
  unsigned line = 0;
  unsigned column = 0;
  if (!mlirLocationFindFileLineCol(placeOf(call), &file, &line, &column) ||
      !stringContains(file, ".mlir"))
    reportNote(NO_LOCATION, "C++ in a PDLL body or in a .td file cannot run here");
}

/// Upstream calls its first function for a name that it does not know, and keeps one table for
/// all modules. So each call is checked, and then gets an alias that is one function's alone.
static void bindCall(PatternSet *set, const Pattern *pattern, MlirOperation call) {
  MlirStringRef name = mlirStringAttrGetValue(attributeOf(call, "name"));
  bool isConstraint = isNamed(call, "pdl.apply_native_constraint");
  bool isOtherKind = false;
  for (size_t i = set->firstPendingFunction; i < set->functions.count; ++i) {
    Function *function = &set->functions.data[i];
    if (!mlirStringRefEqual(mlirIdentifierStr(function->name), name))
      continue;
    isOtherKind = true;
    if (function->isConstraint != isConstraint)
      continue;
    Text *text = resultText();
    textFormat(text, "%S#%d", name, i);
    MlirAttribute alias = mlirStringAttrGet(theContext, textRef(text));
    mapSet(&set->functionOfAlias, pointerKey(alias.ptr), i + 1);
    mlirOperationSetAttributeByName(call, stringRef("name"), alias);
    function->firstCall = function->firstCall.ptr ? function->firstCall : placeOf(call);
    return;
  }
  reportUnregistered(pattern, call, name, isConstraint, isOtherKind);
}

static void addDefinition(PatternSet *set, MlirOperation definition) {
  MlirAttribute symbol = attributeOf(definition, "sym_name");
  Pattern *pattern =
      addPattern(set, symbol.ptr ? mlirStringAttrGetValue(symbol) : stringRef(""),
                 (int)mlirIntegerAttrGetValueInt(attributeOf(definition, "benefit")));
  pattern->location = placeOf(definition);
  pattern->definition = definition;
  pattern->rank = attributeOf(definition, "drr.in_order").ptr ? (int)set->patterns.count : 0;
  pattern->plan = mlirPDLMatchPlanCreate(definition);
  MlirStringRef rootName = pdlOperationName(definingOperation(pattern->plan.root));
  pattern->rootName = rootName.data ? identifier(rootName) : (MlirIdentifier){NULL};

  Operations ops = collectOperations(definition, MlirWalkPreOrder);
  FOR_EACH (op, ops) {
    if (pdlOperationName(*op).data)
      holdOperationName(set, pdlOperationName(*op));
    if (pdlIsCall(*op))
      bindCall(set, pattern, *op);
  }
  free(ops.data);
  warnOfPattern(pattern);
}

void labPatternSetAddPDL(PatternSet *set, MlirOperation module) {
  set->firstOfLast = set->patterns.count;
  MlirOperation checked = cloneCheckedPatterns(module);
  if (!checked.ptr)
    return;
  while (mlirBlockGetFirstOperation(bodyOf(checked)).ptr) {
    MlirOperation definition = mlirBlockGetFirstOperation(bodyOf(checked));
    mlirOperationRemoveFromParent(definition);
    mlirBlockAppendOwnedOperation(bodyOf(set->definitions), definition);
    addDefinition(set, definition);
  }
  mlirOperationDestroy(checked);
  set->firstPendingFunction = set->functions.count;
}

void labPatternSetFreeze(PatternSet *set) {
  if (!checkPatternTotals(set->definitions))
    return;
  MlirRewritePatternSet patterns = mlirRewritePatternSetCreate(theContext);
  FOR_EACH (entry, set->patterns) {
    Pattern *pattern = *entry;
    if (pattern->callback)
      mlirRewritePatternSetAdd(
          patterns, pattern->rootName.ptr ? mlirIdentifierStr(pattern->rootName) : stringRef(""),
          pattern->benefit, pattern->mayRecurse, applyCallbackPattern, pattern);
  }
  FOR_EACH (converter, set->structural)
    mlirRewritePatternSetAddStructural(patterns, *converter);
  FOR_EACH (population, set->populations)
    mlirRewritePatternSetPopulate(patterns, mlirIdentifierStr(population->name),
                                  population->converter);
  // Upstream crashes on a PDL module that has no pattern.
  if (mlirBlockGetFirstOperation(bodyOf(set->definitions)).ptr)
    addLoweredPatterns(set, patterns);
  set->frozen = mlirFreezeRewritePattern(patterns);
  mlirRewritePatternSetDestroy(patterns);
}
