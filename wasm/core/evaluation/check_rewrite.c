// Pairs the functions of two modules by name, and says of each pair what evaluation finds.

#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/evaluation/comparison.h"
#include "core/evaluation/evaluator.h"
#include "core/evaluation/same_ir.h"
#include "core/ir/navigation.h"
#include "core/verification/verification.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

/// In ops that are run. Every value that comes up stays in the context, so this bounds memory too.
enum { TOTAL_BUDGET = 4000000, LEAST_FUNCTION_BUDGET = 20000 };

typedef struct Check {
  Text json;
  uint32_t seed;
  size_t budget;
  bool isIdentical;
  /// The names that the input calls.
  Map called;
} Check;

static uint64_t symbolKey(MlirOperation op) { return pointerKey(attributeOf(op, "sym_name").ptr); }

static MlirType typeOf(MlirOperation function) {
  return mlirTypeAttrGetValue(attributeOf(function, "function_type"));
}

static bool isPrivate(MlirOperation function) {
  MlirAttribute visibility = attributeOf(function, "sym_visibility");
  return visibility.ptr && stringIs(mlirStringAttrGetValue(visibility), "private");
}

/// Counts the ops of one name inside `op`. If there is a map, it gets the names that are called.
static size_t countNamed(MlirOperation op, const char *name, Map *called) {
  Operations ops = collectOperations(op, MlirWalkPreOrder);
  size_t count = 0;
  FOR_EACH (inside, ops) {
    count += isNamed(*inside, name);
    if (called && isNamed(*inside, "func.call")) {
      MlirStringRef callee = mlirFlatSymbolRefAttrGetValue(attributeOf(*inside, "callee"));
      mapSet(called, pointerKey(mlirStringAttrGet(mlirOperationGetContext(op), callee).ptr), 1);
    }
  }
  free(ops.data);
  return count;
}

static MlirType firstTypeThatIsNoScalar(MlirType function) {
  intptr_t inputs = mlirFunctionTypeGetNumInputs(function);
  for (intptr_t i = 0; i < inputs + mlirFunctionTypeGetNumResults(function); ++i) {
    MlirType type = i < inputs ? mlirFunctionTypeGetInput(function, i)
                               : mlirFunctionTypeGetResult(function, i - inputs);
    if (!isScalarType(type))
      return type;
  }
  return (MlirType){NULL};
}

static void describeWhyNotComparable(Text *reason, MlirOperation before, MlirOperation after) {
  MlirType other = firstTypeThatIsNoScalar(typeOf(before));
  if (!isNamed(after, "func.func") || !bodyOf(after).ptr)
    textFormat(reason, "the result has no such 'func.func'");
  else if (!mlirTypeEqual(typeOf(before), typeOf(after)))
    textFormat(reason, "its type changed from %T to %T", typeOf(before), typeOf(after));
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
          oldList.ptr &&
          mlirAttributeEqual(entry.attribute, mlirDictionaryAttrGetElementByName(
                                                  mlirArrayAttrGetElement(oldList, i), name));
      if (!isOld && caveat->count == 0 && stringStartsWith(name, "llvm."))
        textFormat(caveat, "the rewrite sets '%S' in its signature, which is not evaluated", name);
    }
  }
}

static void runBoth(Check *check, MlirOperation before, MlirOperation after) {
  Text caveat = {0};
  describeAddedPromise(&caveat, before, after, "arg_attrs");
  describeAddedPromise(&caveat, before, after, "res_attrs");
  compareFunctions(&check->json, &caveat, before, after, check->seed, check->budget);
  textFormat(&check->json, ",\"caveat\":%j", textRef(&caveat));
  free(caveat.data);
}

static void checkFunction(Check *check, MlirOperation before, MlirOperation after) {
  // A pass may specialise a private function for its callers, so it is judged through them.
  if (!bodyOf(before).ptr ||
      (isPrivate(before) && (!after.ptr || mapGet(&check->called, symbolKey(before)))))
    return;
  textSeparate(&check->json);
  textFormat(&check->json, "{\"name\":%j,\"at\":%l",
             mlirStringAttrGetValue(attributeOf(before, "sym_name")), placeOf(before));
  Text reason = {0};
  describeWhyNotComparable(&reason, before, after);
  if (after.ptr && isSameIR(before, after) &&
      (check->isIdentical || countNamed(before, "func.call", NULL) == 0))
    textFormat(&check->json, ",\"isUnchanged\":true");
  else if (reason.count > 0)
    textFormat(&check->json, ",\"obstacle\":%j", textRef(&reason));
  else
    runBoth(check, before, after);
  textFormat(&check->json, "}");
  free(reason.data);
}

static void checkModule(Check *check, MlirOperation before, MlirOperation after) {
  Map symbols = {0};
  if (isNamed(after, "builtin.module"))
    FOR_OPERATIONS (op, bodyOf(after))
      if (symbolKey(op))
        mapSet(&symbols, symbolKey(op), (uintptr_t)op.ptr);
  // Modules without a name are paired in their order.
  MlirOperation unnamed =
      isNamed(after, "builtin.module") ? mlirBlockGetFirstOperation(bodyOf(after)) : NO_OPERATION;
  FOR_OPERATIONS (op, bodyOf(before)) {
    MlirOperation partner = NO_OPERATION;
    if (symbolKey(op))
      partner.ptr = (void *)(uintptr_t)mapGet(&symbols, symbolKey(op));
    else if (isNamed(op, "builtin.module"))
      for (; unnamed.ptr && !partner.ptr; unnamed = mlirOperationGetNextInBlock(unnamed))
        if (isNamed(unnamed, "builtin.module") && !symbolKey(unnamed))
          partner = unnamed;
    if (isNamed(op, "func.func"))
      checkFunction(check, op, partner);
    else if (isNamed(op, "builtin.module"))
      checkModule(check, op, partner);
  }
  mapClear(&symbols);
}

static void eraseFunctions(MlirOperation module) {
  MlirOperation next = mlirBlockGetFirstOperation(bodyOf(module));
  while (next.ptr) {
    MlirOperation op = next;
    next = mlirOperationGetNextInBlock(op);
    if (isNamed(op, "func.func"))
      mlirOperationDestroy(op);
    else if (isNamed(op, "builtin.module"))
      eraseFunctions(op);
  }
}

static bool isSameOutsideFunctions(MlirOperation before, MlirOperation after) {
  MlirOperation first = mlirOperationClone(before);
  MlirOperation second = mlirOperationClone(after);
  eraseFunctions(first);
  eraseFunctions(second);
  bool isSame = isSameIR(first, second);
  mlirOperationDestroy(first);
  mlirOperationDestroy(second);
  return isSame;
}

Json labCheckRewrite(MlirOperation before, MlirOperation after, uint32_t seed) {
  if (!checkNoRewriteRuns("check a rewrite") || !ensureValid(before) || !ensureValid(after))
    return stringRef("null");
  Check check = {.seed = seed};
  size_t functions = countNamed(before, "func.func", &check.called);
  check.isIdentical = isSameIR(before, after);
  check.budget = (TOTAL_BUDGET / (functions ? functions : 1)) + LEAST_FUNCTION_BUDGET;
  textFormat(&check.json, "{\"identical\":%s,\"changedElsewhere\":%s,\"functions\":[",
             check.isIdentical ? "true" : "false",
             check.isIdentical || isSameOutsideFunctions(before, after) ? "false" : "true");
  checkModule(&check, before, after);

  Text *result = resultText();
  textFormat(result, "%S]}", textRef(&check.json));
  free(check.json.data);
  mapClear(&check.called);
  return textRef(result);
}
