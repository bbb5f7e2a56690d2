#include "core/dialects/bufferizing.h"

#include "capi/Interfaces.h"
#include "capi/Rewrite.h"
#include "core/dialects/workbench.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinTypes.h"

void findAliases(void *definition, MlirOperation op, int operand, bool *aliases) {
  HookCall call = {.hook = &((const OpDefinition *)definition)->getAliasingValues,
                   .place = placeOf(op)};
  if (call.hook->callback &&
      callHook(&call, (MlirPDLValue[]){opArgument(op), numberArgument(operand)}, 2) == HostSaidYes)
    for (size_t i = 0; i < call.results.count; ++i)
      aliases[numberFrom(&call, i)] = true;
  releaseHookCall(&call);
}

/// A `result` of -1 stands for any.
static bool isAliasedBy(void *definition, MlirOperation op, int operand, intptr_t result) {
  intptr_t count = mlirOperationGetNumResults(op);
  bool *aliases = calloc(count + 1, sizeof *aliases);
  findAliases(definition, op, operand, aliases);
  bool isAliased = result < 0 ? memchr(aliases, true, count) != NULL : aliases[result];
  free(aliases);
  return isAliased;
}

/// Without hooks, an op reads each operand, and writes those whose buffer a result takes over.
bool accessesBuffer(void *data, MlirOperation op, int operand, bool isWrite) {
  const OpDefinition *definition = data;
  const Hook *hook =
      isWrite ? &definition->bufferizesToMemoryWrite : &definition->bufferizesToMemoryRead;
  if (!hook->callback)
    return !isWrite || isAliasedBy(data, op, operand, -1);
  return askHook(hook, placeOf(op), (MlirPDLValue[]){opArgument(op), numberArgument(operand)}, 2,
                 NULL) != HostSaidNo;
}

/// One call of a bufferize hook.
typedef struct Bufferizing {
  OpDefinition *definition;
  MlirOperation op;
  MlirOperation workbench;
  HookCall call;
} Bufferizing;

#define BLAME(work, ...) blameHook((work)->call.hook, (work)->call.place, __VA_ARGS__)

/// Returns the number of the tensor operand whose buffer `value` is, or is a view of; or -1.
static int operandBehind(const Bufferizing *work, MlirValue value) {
  while (mlirValueIsAOpResult(value) && mlirOperationIsAView(mlirOpResultGetOwner(value)))
    value = mlirOperationGetOperand(mlirOpResultGetOwner(value), 0);
  if (!mlirValueIsABlockArgument(value) || ownerOfValue(value).ptr != work->workbench.ptr)
    return -1;
  int operand = (int)mlirBlockArgumentGetArgNumber(value);
  return mlirTypeIsATensor(mlirValueGetType(mlirOperationGetOperand(work->op, operand))) ? operand
                                                                                         : -1;
}

/// The analysis has placed its copies by what the other hooks said, so they must be true.
static void checkEffect(MlirEffectKind kind, MlirValue value, void *userData) {
  const Bufferizing *work = userData;
  int operand = value.ptr && !errorIsPending() ? operandBehind(work, value) : -1;
  bool isWrite = kind == MlirEffectWrite;
  if (operand < 0 || kind == MlirEffectAllocate)
    return;
  if (kind == MlirEffectFree)
    BLAME(work, "frees the buffer of operand %d, which is not its own", operand);
  else if (isWrite && !accessesBuffer(work->definition, work->op, operand, true))
    BLAME(work,
          "writes to the buffer of operand %d, which other ops may still read; allocate a new "
          "one, or say so with bufferizesToMemoryWrite",
          operand);
}

static bool declaresEffects(MlirOperation op) {
  return mlirContextIsRegisteredOperation(theContext, nameOf(op)) &&
         mlirContextNameImplements(theContext, nameOf(op), MlirInterfaceMemoryEffects);
}

static bool checkOps(Bufferizing *work) {
  Operations ops = collectOperations(work->workbench, MlirWalkPostOrder);
  --ops.count;
  Finding finding;
  beginFinding(&finding);
  bool isValid = true;
  FOR_OPERATIONS (op, bodyOf(work->workbench))
    isValid = isValid && mlirOperationVerify(op);
  endFinding(&finding);
  if (!isValid && !errorIsPending())
    BLAME(work, "made an invalid op: %S", textRef(&finding.message));
  FOR_EACH (op, ops)
    if (!errorIsPending() && declaresEffects(*op))
      mlirOperationForEachEffect(*op, checkEffect, work);
  free(finding.message.data);
  free(ops.data);
  return !errorIsPending();
}

static bool isBufferFor(MlirType buffer, MlirType tensor) {
  bool isRanked = mlirShapedTypeHasRank(tensor);
  if (!(isRanked ? mlirTypeIsAMemRef(buffer) : mlirTypeIsAUnrankedMemRef(buffer)) ||
      mlirShapedTypeGetElementType(buffer).ptr != mlirShapedTypeGetElementType(tensor).ptr ||
      (isRanked && mlirShapedTypeGetRank(buffer) != mlirShapedTypeGetRank(tensor)))
    return false;
  for (intptr_t i = 0; isRanked && i < mlirShapedTypeGetRank(tensor); ++i)
    if (mlirShapedTypeGetDimSize(buffer, i) != mlirShapedTypeGetDimSize(tensor, i))
      return false;
  return true;
}

static bool checkSharing(const Bufferizing *work, intptr_t result, MlirValue given) {
  MlirType type = mlirValueGetType(mlirOperationGetResult(work->op, result));
  int shared = operandBehind(work, given);
  if (shared >= 0 && !isAliasedBy(work->definition, work->op, shared, result))
    return BLAME(work,
                 "returned the buffer of operand %d for result %d; say so with getAliasingValues",
                 shared, (int)result);
  FOR_OPERANDS (operand, work->op)
    if (mlirValueGetType(operand).ptr == type.ptr &&
        given.ptr != mlirBlockGetArgument(bodyOf(work->workbench), operandIndex).ptr &&
        isAliasedBy(work->definition, work->op, (int)operandIndex, result))
      return BLAME(work,
                   "must return the buffer of operand %d for result %d, as "
                   "getAliasingValues says",
                   (int)operandIndex, (int)result);
  return true;
}

static bool checkResults(const Bufferizing *work) {
  if ((intptr_t)work->call.results.count != mlirOperationGetNumResults(work->op))
    return BLAME(work, "returned %n, but the op has %n", work->call.results.count, "value",
                 (int)mlirOperationGetNumResults(work->op), "result");
  FOR_RESULTS (result, work->op) {
    MlirValue given = work->call.results.data[resultIndex].value;
    MlirType type = mlirValueGetType(result);
    bool isTensor = mlirTypeIsATensor(type);
    if (isTensor ? !isBufferFor(mlirValueGetType(given), type)
                 : mlirValueGetType(given).ptr != type.ptr)
      return BLAME(work, "returned a value of type %T for a result of type %T%s",
                   mlirValueGetType(given), type,
                   isTensor ? "; return a memref of the same shape" : "");
    if (!ownerOfValue(given).ptr || !isAncestor(work->workbench, ownerOfValue(given)))
      return BLAME(work, "returned a value that is none of its buffers, and that it has not made");
    if (isTensor && !checkSharing(work, resultIndex, given))
      return false;
  }
  return true;
}

static void moveIntoPlace(const Bufferizing *work, const MlirValue *buffers, MlirValue *results,
                          MlirRewriterBase rewriter) {
  MlirBlock bench = bodyOf(work->workbench);
  for (size_t i = 0; i < work->call.results.count; ++i) {
    results[i] = work->call.results.data[i].value;
    if (ownerOfValue(results[i]).ptr == work->workbench.ptr)
      results[i] = buffers[mlirBlockArgumentGetArgNumber(results[i])];
  }
  FOR_ARGUMENTS (standIn, bench)
    mlirValueReplaceAllUsesOfWith(standIn, buffers[standInIndex]);
  Operations ops = collectOperations(work->workbench, MlirWalkPostOrder);
  --ops.count;
  while (mlirBlockGetFirstOperation(bench).ptr)
    mlirOperationMoveBefore(mlirBlockGetFirstOperation(bench), work->op);
  FOR_EACH (op, ops)
    mlirRewriterBaseNotifyInserted(rewriter, *op);
  free(ops.data);
}

bool bufferizeDefinedOp(void *definition, MlirOperation op, const MlirValue *buffers,
                        MlirValue *results, MlirRewriterBase rewriter) {
  Bufferizing work = {definition, op, workbenchCreate(mlirOperationGetLocation(op)), {0}};
  work.call = (HookCall){.hook = &work.definition->bufferize, .place = placeOf(op)};
  VECTOR(MlirPDLValue) arguments = {0};
  PUSH(arguments, opArgument(work.workbench));
  PUSH(arguments, opArgument(op));
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i)
    PUSH(arguments, workbenchAddStandIn(work.workbench, buffers[i]));
  bool isDone = callOnWorkbench(&work.call, arguments.data, arguments.count) == HostSaidYes &&
                checkOps(&work) && checkResults(&work);
  if (isDone)
    moveIntoPlace(&work, buffers, results, rewriter);
  free(arguments.data);
  releaseHookCall(&work.call);
  mlirOperationDestroy(work.workbench);
  return isDone;
}
