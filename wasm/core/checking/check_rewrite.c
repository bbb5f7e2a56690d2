// Pairs the functions of two modules by name, and says of each pair what evaluation finds.

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/checking/functions.h"
#include "core/checking/same_ir.h"
#include "core/comparing/comparison.h"
#include "core/evaluation/scalar_execution.h"
#include "core/verification/verification.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

/// In ops that are run. Every value that comes up stays in the context, so this bounds memory too.
enum { TOTAL_BUDGET = 4000000, LEAST_FUNCTION_BUDGET = 20000, MACHINE_STEPS_PER_OP = 5 };

typedef struct Check {
  Text json;
  uint32_t seed;
  size_t budget;
  bool isIdentical;
  /// The names that the functions of the input refer to.
  Map used;
} Check;

static void addUsedNames(MlirOperation module, Map *used) {
  Operations functions = functionsIn(module);
  Names names = {0};
  FOR_EACH (function, functions) {
    names.count = 0;
    collectReferences(*function, &names);
    FOR_EACH (name, names)
      if (name->ptr != symbolNameOf(*function).ptr)
        mapSet(used, pointerKey(name->ptr), 1);
  }
  free(names.data);
  free(functions.data);
}

/// Neither the function has changed, nor anything that it refers to.
static bool isUnchanged(const FunctionPair *pair) {
  if (!isSameIR(pair->before, pair->after) || pair->scopeAfter->registrations.count > 0)
    return false;
  Names names = {0};
  collectReferences(pair->before, &names);
  Operations reached = collectReached(pair->scopeBefore, names);
  bool isSame = true;
  FOR_EACH (symbol, reached) {
    MlirOperation partner = symbolIn(pair->scopeAfter, symbolNameOf(*symbol));
    isSame = isSame && partner.ptr && isSameIR(*symbol, partner);
  }
  free(reached.data);
  return isSame;
}

/// Appends nothing if the two can be compared as functions of scalars.
static void describeWhyNotScalar(Text *reason, MlirOperation before, MlirOperation after) {
  MlirType other = firstTypeThatIsNoScalar(functionTypeOf(before));
  if (!isNamed(before, "func.func") || !isNamed(after, "func.func"))
    textFormat(reason, "it is a %O", isNamed(before, "func.func") ? after : before);
  else if (!mlirTypeEqual(functionTypeOf(before), functionTypeOf(after)))
    textFormat(reason, "its type changed from %T to %T", functionTypeOf(before),
               functionTypeOf(after));
  else if (other.ptr)
    textFormat(reason, "%T is not an integer or a float of 1 to %d bits", other, MAX_SCALAR_WIDTH);
}

/// Attributes such as `llvm.noundef` and `llvm.range` make some values poison or undefined.
static void describeAddedPromise(Text *caveat, MlirOperation before, MlirOperation after,
                                 const char *listName) {
  MlirAttribute oldList = attributeOf(before, listName);
  MlirAttribute newList = attributeOf(after, listName);
  for (intptr_t i = 0; newList.ptr && i < mlirArrayAttrGetNumElements(newList); ++i) {
    MlirAttribute entries = mlirArrayAttrGetElement(newList, i);
    for (intptr_t j = 0; j < mlirDictionaryAttrGetNumElements(entries); ++j) {
      MlirNamedAttribute entry = mlirDictionaryAttrGetElement(entries, j);
      MlirStringRef name = mlirIdentifierStr(entry.name);
      bool isOld =
          oldList.ptr && i < mlirArrayAttrGetNumElements(oldList) &&
          mlirAttributeEqual(entry.attribute, mlirDictionaryAttrGetElementByName(
                                                  mlirArrayAttrGetElement(oldList, i), name));
      if (!isOld && caveat->count == 0 && stringStartsWith(name, "llvm."))
        textFormat(caveat, "the rewrite sets '%S' in its signature, which is not evaluated", name);
    }
  }
}

static void runBoth(Check *check, const FunctionPair *pair) {
  Text reason = {0};
  Text caveat = {0};
  describeWhyNotScalar(&reason, pair->before, pair->after);
  describeAddedPromise(&caveat, pair->before, pair->after, "arg_attrs");
  describeAddedPromise(&caveat, pair->before, pair->after, "res_attrs");
  bool isDone = reason.count == 0 && compareFunctions(&check->json, &caveat, pair->before,
                                                      pair->after, check->seed, check->budget);
  if (!isDone && mlirEngineIsFull()) {
    comparePrograms(&check->json, pair, check->seed,
                    (uint64_t)check->budget * MACHINE_STEPS_PER_OP);
  } else if (!isDone) {
    textFormat(&reason, NEEDS_MACHINE);
    textFormat(&check->json, ",\"obstacle\":%j", textRef(&reason));
  }
  if (caveat.count > 0)
    textFormat(&check->json, ",\"caveat\":%j", textRef(&caveat));
  free(reason.data);
  free(caveat.data);
}

static void checkFunction(Check *check, const FunctionPair *pair) {
  MlirOperation before = pair->before;
  MlirOperation after = pair->after;
  MlirIdentifier name = symbolNameOf(before);
  // A pass may specialise a private function for its callers, so it is judged through them.
  if (!bodyOf(before).ptr || errorIsPending() ||
      (isPrivate(before) && (!after.ptr || mapGet(&check->used, pointerKey(name.ptr)))))
    return;
  textSeparate(&check->json);
  textFormat(&check->json, "{\"name\":%j,\"at\":%l", mlirIdentifierStr(name), placeOf(before));
  if (!isFunction(after) || !bodyOf(after).ptr)
    textFormat(&check->json, ",\"obstacle\":\"the result has no such function\"");
  else if (check->isIdentical || isUnchanged(pair))
    textFormat(&check->json, ",\"isUnchanged\":true");
  else
    runBoth(check, pair);
  textFormat(&check->json, "}");
}

static void checkModule(Check *check, MlirOperation before, MlirOperation after) {
  Scope scopeBefore = scopeOf(before);
  Scope scopeAfter = scopeOf(after);
  // Modules without a name are paired in their order.
  MlirOperation unnamed =
      isNamed(after, "builtin.module") ? mlirBlockGetFirstOperation(bodyOf(after)) : NO_OPERATION;
  FOR_OPERATIONS (op, bodyOf(before)) {
    MlirOperation partner = symbolIn(&scopeAfter, symbolNameOf(op));
    if (!symbolNameOf(op).ptr && isNamed(op, "builtin.module"))
      for (; unnamed.ptr && !partner.ptr; unnamed = mlirOperationGetNextInBlock(unnamed))
        if (isNamed(unnamed, "builtin.module") && !symbolNameOf(unnamed).ptr)
          partner = unnamed;
    if (isFunction(op))
      checkFunction(check, &(FunctionPair){&scopeBefore, &scopeAfter, op, partner});
    else if (isNamed(op, "builtin.module"))
      checkModule(check, op, partner);
  }
  scopeDestroy(&scopeBefore);
  scopeDestroy(&scopeAfter);
}

/// A global is judged through the functions that use it, and a transform script is no program.
static bool isCovered(MlirOperation op, const Map *used) {
  bool isGlobal = isNamed(op, "memref.global") || isNamed(op, "llvm.mlir.global");
  return isFunction(op) || stringStartsWith(nameOf(op), "transform.") ||
         (isGlobal && (isPrivate(op) || mapGet(used, pointerKey(symbolNameOf(op).ptr))));
}

static void eraseCovered(MlirOperation module, const Map *used) {
  mlirOperationRemoveDiscardableAttributeByName(module, stringRef("transform.with_named_sequence"));
  MlirOperation next = mlirBlockGetFirstOperation(bodyOf(module));
  while (next.ptr) {
    MlirOperation op = next;
    next = mlirOperationGetNextInBlock(op);
    bool isModule = isNamed(op, "builtin.module");
    if (isModule)
      eraseCovered(op, used);
    if (isModule
            ? !mlirBlockGetFirstOperation(bodyOf(op)).ptr && attributeOf(op, "sym_name").ptr == NULL
            : isCovered(op, used))
      mlirOperationDestroy(op);
  }
}

static bool isSameOutsideFunctions(MlirOperation before, MlirOperation after, const Map *used) {
  MlirOperation first = mlirOperationClone(before);
  MlirOperation second = mlirOperationClone(after);
  eraseCovered(first, used);
  eraseCovered(second, used);
  bool isSame = isSameIR(first, second);
  mlirOperationDestroy(first);
  mlirOperationDestroy(second);
  return isSame;
}

/// The machine's lowerings would join a pipeline that is running.
static bool mayCheck(MlirOperation before, MlirOperation after) {
  return (mlirEngineIsFull() ? checkContextMayChange("check a rewrite")
                             : checkNoRewriteRuns("check a rewrite")) &&
         ensureValid(before) && ensureValid(after);
}

bool labIsSameIR(MlirOperation first, MlirOperation second) {
  return mayCheck(first, second) && isSameIR(first, second);
}

Json labCheckRewrite(MlirOperation before, MlirOperation after, uint32_t seed) {
  if (!mayCheck(before, after))
    return stringRef("null");
  Check check = {.seed = seed, .isIdentical = isSameIR(before, after)};
  Operations functions = functionsIn(before);
  check.budget = (TOTAL_BUDGET / (functions.count ? functions.count : 1)) + LEAST_FUNCTION_BUDGET;
  addUsedNames(before, &check.used);
  textFormat(&check.json, "{\"identical\":%s,\"changedElsewhere\":%s,\"functions\":[",
             check.isIdentical ? "true" : "false",
             check.isIdentical || isSameOutsideFunctions(before, after, &check.used) ? "false"
                                                                                     : "true");
  checkModule(&check, before, after);

  Text *result = resultText();
  textFormat(result, "%S]}", textRef(&check.json));
  free(check.json.data);
  free(functions.data);
  mapClear(&check.used);
  return textRef(result);
}

int32_t labCheckCase(MlirOperation before, MlirOperation after, MlirIdentifier name,
                     IdentifierList literals, bool isPadded) {
  if (!mayCheck(before, after))
    return CaseUnknown;
  FunctionPair pair = {.before = functionNamed(before, name), .after = functionNamed(after, name)};
  if (!pair.before.ptr || !pair.after.ptr)
    return CaseUnknown;
  Text reason = {0};
  describeWhyNotScalar(&reason, pair.before, pair.after);
  CaseVerdict verdict =
      reason.count == 0 ? compareFunctionsOn(pair.before, pair.after, literals) : CaseUnknown;
  free(reason.data);
  if (verdict != CaseUnknown || !mlirEngineIsFull() || errorIsPending())
    return verdict;
  Scope scopeBefore = scopeOf(mlirOperationGetParentOperation(pair.before));
  Scope scopeAfter = scopeOf(mlirOperationGetParentOperation(pair.after));
  pair.scopeBefore = &scopeBefore;
  pair.scopeAfter = &scopeAfter;
  verdict = compareProgramsOn(&pair, literals, isPadded);
  scopeDestroy(&scopeBefore);
  scopeDestroy(&scopeAfter);
  return verdict;
}
