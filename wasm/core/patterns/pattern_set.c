#include "core/patterns/pattern_set.h"

#include "capi/Rewrite.h"
#include "core/boundary/diagnostics.h"
#include "core/changes/session.h"
#include "core/exports.h"
#include "core/ir/context.h"
#include "core/patterns/lowering.h"
#include "core/patterns/pattern_module.h"
#include "core/patterns/pattern_steps.h"
#include "core/patterns/pattern_warnings.h"
#include "mlir-c/BuiltinAttributes.h"

static VECTOR(PatternSet *) liveSets;

bool frozenPatternsUseDialect(MlirStringRef dialect) {
  FOR_EACH (set, liveSets)
    if (mapGet(&(*set)->dialects, pointerKey(identifier(dialect).ptr)))
      return true;
  return false;
}

PatternSet *labPatternSetCreate(void) {
  PatternSet *set = calloc(1, sizeof *set);
  set->definitions =
      mlirModuleGetOperation(mlirModuleCreateEmpty(mlirLocationUnknownGet(theContext)));
  PUSH(liveSets, set);
  return set;
}

void labPatternSetDestroy(PatternSet *set) {
  if (set == session.patterns && !refuseDuringRewrite("dispose of the patterns"))
    return;
  for (size_t i = 0; i < liveSets.count; ++i)
    if (liveSets.data[i] == set)
      liveSets.data[i] = liveSets.data[--liveSets.count];
  if (set->frozen.ptr)
    mlirFrozenRewritePatternSetDestroy(set->frozen);
  FOR_EACH (pattern, set->patterns)
    mlirPDLMatchPlanDestroy((*pattern)->plan);
  mlirOperationDestroy(set->definitions);
  mapClear(&set->dialects);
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
  return pattern;
}

static void holdOperationName(PatternSet *set, MlirStringRef name) {
  mapSet(&set->dialects, pointerKey(identifier(dialectOfName(name)).ptr), 1);
}

void labPatternSetAddCallback(PatternSet *set, MlirStringRef rootName, MlirStringRef name,
                              int32_t benefit, CallbackId callback) {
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
  MlirStringRef digits = mlirStringAttrGetValue(attributeOf(call, "name"));
  size_t index = 0;
  for (size_t i = 0; i < digits.length; ++i)
    index = (index * 10) + (digits.data[i] - '0');
  return &set->functions.data[index];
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
  Text place = {0};
  textFormat(&place, "%l", placeOf(call));
  if (!stringContains(textRef(&place), ".mlir"))
    reportNote(NO_LOCATION, "C++ in a PDLL body or in a .td file cannot run here");
  free(place.data);
}

/// Upstream calls its first function for a name that it does not know, and keeps one table for
/// all modules. So each call is checked, and then names its function by index.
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
    Text *index = resultText();
    textFormat(index, "%d", i);
    mlirOperationSetAttributeByName(call, stringRef("name"),
                                    mlirStringAttrGet(theContext, textRef(index)));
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
          pattern->benefit, applyCallbackPattern, pattern);
  }
  // Upstream crashes on a PDL module that has no pattern.
  if (mlirBlockGetFirstOperation(bodyOf(set->definitions)).ptr)
    addLoweredPatterns(set, patterns);
  set->frozen = mlirFreezeRewritePattern(patterns);
  mlirRewritePatternSetDestroy(patterns);
}
