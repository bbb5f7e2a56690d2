#include "core/dialects/folding.h"

#include "core/dialects/workbench.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/ir/pdl_values.h"
#include "core/support/map.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

bool isFirstWarning(MlirStringRef dialect, const char *topic) {
  static Map warned;
  uint64_t key = pairKey((uintptr_t)topic, identifier(dialect).ptr);
  bool isFirst = !mapGet(&warned, key);
  mapSet(&warned, key, 1);
  return isFirst;
}

HostAnswer callWithConstants(HookCall *call, MlirOperation op, const MlirAttribute *constants) {
  VECTOR(MlirPDLValue) arguments = {0};
  PUSH(arguments, opArgument(op));
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i)
    PUSH(arguments, attributeArgument(constants[i]));
  HostAnswer answer = callHook(call, arguments.data, arguments.count);
  free(arguments.data);
  return answer;
}

static MlirType elementOrSelf(MlirType type) {
  return mlirTypeIsAShaped(type) ? mlirShapedTypeGetElementType(type) : type;
}

/// Upstream's folders take it for granted that a number of theirs has the type of its value.
static bool misleads(MlirAttribute constant, MlirType type) {
  MlirType element = elementOrSelf(type);
  bool isNumber = mlirAttributeIsAInteger(constant) || mlirAttributeIsAFloat(constant) ||
                  mlirAttributeIsAElements(constant);
  if (!isNumber ||
      !(mlirTypeIsAInteger(element) || mlirTypeIsAIndex(element) || mlirTypeIsAFloat(element)))
    return false;
  MlirType own = mlirAttributeGetType(constant);
  if (mlirTypeIsAShaped(type) && !mlirShapedTypeHasStaticShape(type))
    return !mlirTypeIsAShaped(own) || elementOrSelf(own).ptr != element.ptr;
  return own.ptr != type.ptr;
}

/// Upstream merges constants of one value and type, so without a hook that must tell them apart.
static MlirAttribute valueOfConstant(const OpDefinition *definition, MlirOperation op) {
  if (definition->attributes.count == 1) {
    MlirAttribute only =
        mlirOperationGetAttributeByName(op, mlirIdentifierStr(definition->attributes.data[0].name));
    if (only.ptr && !misleads(only, mlirValueGetType(mlirOperationGetResult(op, 0))))
      return only;
  }
  MlirAttribute whole[] = {mlirStringAttrGet(theContext, nameOf(op)),
                           mlirOperationGetAttributeDictionary(op)};
  return mlirArrayAttrGet(theContext, 2, whole);
}

/// Between the blocks of one region only dominance could tell, and that is left to the verifier.
static bool mayBeUsedAt(MlirValue value, MlirOperation op) {
  MlirOperation source = definingOperation(value);
  MlirBlock block = source.ptr ? mlirOperationGetBlock(source) : mlirBlockArgumentGetOwner(value);
  FOR_OPERANDS (operand, op)
    if (operand.ptr == value.ptr)
      return true;
  for (MlirOperation user = op; mlirOperationGetBlock(user).ptr && block.ptr;) {
    MlirBlock own = mlirOperationGetBlock(user);
    if (own.ptr == block.ptr)
      return !source.ptr || (source.ptr != user.ptr && mlirOperationIsBeforeInBlock(source, user));
    if (mlirBlockGetParentRegion(own).ptr == mlirBlockGetParentRegion(block).ptr)
      return true;
    user = mlirOperationGetParentOperation(user);
    if (!user.ptr || isIsolated(user))
      break;
  }
  return false;
}

static bool checkFolded(const Hook *hook, MlirOperation op, MlirValue result, MlirPDLValue given) {
  MlirType type = mlirValueGetType(result);
  if (given.kind == MlirPDLValueAttribute)
    return !misleads(given.attribute, type) ||
           blameHook(hook, placeOf(op), "returned %A for a result of type %T", given.attribute,
                     type);
  if (mlirOperationHasTrait(op, MlirOperationTraitConstantLike))
    return blameHook(hook, placeOf(op), "returned a Value; a constant folds to its Attribute");
  if (mlirValueGetType(given.value).ptr != type.ptr)
    return blameHook(hook, placeOf(op), "returned a value of type %T for a result of type %T",
                     mlirValueGetType(given.value), type);
  return mayBeUsedAt(given.value, op) ||
         blameHook(hook, placeOf(op),
                   "returned a value that is not defined before the op; return nothing where the "
                   "op does not fold");
}

static bool foldByHook(const Hook *hook, MlirOperation op, const MlirAttribute *constants,
                       MlirFoldResult *results) {
  if (!hook->callback || hookIsRunningOn(hook, op.ptr))
    return false;
  HookCall call = {.hook = hook, .place = placeOf(op)};
  bool isFolded = callWithConstants(&call, op, constants) == HostSaidYes;
  intptr_t count = mlirOperationGetNumResults(op);
  if (isFolded && (intptr_t)call.results.count != count)
    isFolded = blameHook(hook, call.place, "returned %n, but the op has %d", call.results.count,
                         "result", count);
  for (intptr_t i = 0; isFolded && i < count; ++i) {
    MlirPDLValue given = call.results.data[i];
    isFolded = checkFolded(hook, op, mlirOperationGetResult(op, i), given);
    results[i] = given.kind == MlirPDLValueValue ? (MlirFoldResult){.value = given.value}
                                                 : (MlirFoldResult){.constant = given.attribute};
  }
  releaseHookCall(&call);
  return isFolded && count > 0;
}

bool foldDefinedOp(void *data, MlirOperation op, const MlirAttribute *constants,
                   MlirFoldResult *results) {
  const OpDefinition *definition = data;
  if (foldByHook(&definition->fold, op, constants, results))
    return true;
  // Upstream cannot cope with a constant that does not fold.
  if (!mlirOperationHasTrait(op, MlirOperationTraitConstantLike) ||
      mlirOperationGetNumResults(op) != 1)
    return false;
  results[0] = (MlirFoldResult){.constant = valueOfConstant(definition, op)};
  return true;
}

static bool checkBuilt(const HookCall *call, MlirBlock block, MlirOperation op, MlirType type,
                       bool isConstant) {
  if (!op.ptr || op.ptr != mlirBlockGetFirstOperation(block).ptr ||
      op.ptr != mlirBlockGetLastOperation(block).ptr)
    return blameHook(call->hook, call->place, "must create one op with its builder, and return it");
  if (mlirOperationGetNumResults(op) != 1 ||
      mlirValueGetType(mlirOperationGetResult(op, 0)).ptr != type.ptr)
    return blameHook(call->hook, call->place, "made a %O that has not one result of type %T", op,
                     type);
  if (isConstant && !mlirOperationHasTrait(op, MlirOperationTraitConstantLike))
    return blameHook(call->hook, call->place, "made a %O, which is not ConstantLike", op);
  if (mlirOperationGetNumOperands(op) != !isConstant)
    return blameHook(call->hook, call->place, "made a %O that has not %n", op, !isConstant,
                     "operand");
  Finding finding;
  beginFinding(&finding);
  bool isValid = mlirOperationVerifyInvariants(op);
  endFinding(&finding);
  // It is not yet where it will be, which a trait may look at.
  if (!isValid && !stringContains(textRef(&finding.message), "expects parent op"))
    blameHook(call->hook, call->place, "made an invalid op: %S", textRef(&finding.message));
  free(finding.message.data);
  return !errorIsPending();
}

static MlirOperation buildByHook(const Hook *hook, MlirAttribute value, MlirValue input,
                                 MlirType type, MlirLocation location) {
  MlirOperation workbench = workbenchCreate(location);
  MlirPDLValue arguments[] = {
      opArgument(workbench), attributeArgument(value), {.kind = MlirPDLValueType, .type = type}};
  if (input.ptr)
    arguments[1] = workbenchAddStandIn(workbench, input);
  HookCall call = {.hook = hook, .place = location};
  HostAnswer answer = callOnWorkbench(&call, arguments, 3);

  MlirOperation op =
      answer == HostSaidYes ? definingOperation(call.results.data[0].value) : NO_OPERATION;
  if (answer == HostSaidYes && checkBuilt(&call, bodyOf(workbench), op, type, !input.ptr)) {
    mlirOperationRemoveFromParent(op);
    if (input.ptr)
      mlirValueReplaceAllUsesOfWith(arguments[1].value, input);
  } else {
    op = NO_OPERATION;
  }
  releaseHookCall(&call);
  mlirOperationDestroy(workbench);
  return op;
}

MlirOperation materializeConstant(MlirStringRef dialect, MlirAttribute value, MlirType type,
                                  MlirLocation location) {
  const Hook *hook = &dialectNamed(dialect)->materializeConstant;
  if (hook->callback)
    return buildByHook(hook, value, (MlirValue){NULL}, type, location);
  if (isFirstWarning(dialect, "constants"))
    reportWarning(CODE_WITH("hook-needed", {"hook", stringRef("materializeConstant")}), location,
                  "this is known to be %A, but stays as it is: dialect '%S' has no "
                  "materializeConstant hook to make a constant with",
                  value, dialect);
  return NO_OPERATION;
}

MlirOperation materializeConversion(MlirStringRef dialect, MlirValue input, MlirType type,
                                    MlirLocation location) {
  const Hook *hook = &dialectNamed(dialect)->materializeCallConversion;
  if (hook->callback)
    return buildByHook(hook, (MlirAttribute){NULL}, input, type, location);
  if (isFirstWarning(dialect, "conversions"))
    reportWarning(CODE_WITH("hook-needed", {"hook", stringRef("inliner")}), location,
                  "this call is not inlined: it has %T where its callee has %T, or the other way "
                  "round, and the inliner of dialect '%S' has no materializeCallConversion",
                  mlirValueGetType(input), type, dialect);
  return NO_OPERATION;
}
