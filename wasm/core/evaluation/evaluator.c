#include "core/evaluation/evaluator.h"

#include "core/evaluation/approximation.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"

typedef enum Kind {
  KindScalar,
  KindLeave,
  KindBranch,
  KindConditionalBranch,
  KindCall,
  KindExecuteRegion,
  KindIf,
  KindFor,
  KindWhile,
} Kind;

static const struct {
  const char *name;
  Kind kind;
} controlOps[] = {
    {"func.return", KindLeave},
    {"scf.yield", KindLeave},
    {"scf.condition", KindLeave},
    {"cf.br", KindBranch},
    {"cf.cond_br", KindConditionalBranch},
    {"func.call", KindCall},
    {"scf.execute_region", KindExecuteRegion},
    {"scf.if", KindIf},
    {"scf.for", KindFor},
    {"scf.while", KindWhile},
};

struct Instruction {
  Kind kind;
  ScalarOp scalar;
  bool isApproximate;
  MlirOperation callee;
};

/// One call of a function. The map cannot hold zero, so it holds each value's address plus one.
typedef struct Frame {
  Evaluator *evaluator;
  Map values;
} Frame;

static void assign(Frame *frame, MlirValue value, Scalar scalar) {
  mapSet(&frame->values, pointerKey(value.ptr), (uintptr_t)scalar.ptr + 1);
}

static Scalar lookUp(const Frame *frame, MlirValue value) {
  return (Scalar){(void *)(uintptr_t)(mapGet(&frame->values, pointerKey(value.ptr)) - 1)};
}

/// Keeps `count` values, starting at `first`.
static void slice(Scalars *values, size_t first, size_t count) {
  memmove(values->data, values->data + first, count * sizeof(Scalar));
  values->count = count;
}

static void dropFirst(Scalars *values, size_t count) {
  slice(values, count, values->count - count);
}

static MlirOperation calleeOf(MlirOperation call) {
  MlirStringRef name = mlirFlatSymbolRefAttrGetValue(attributeOf(call, "callee"));
  for (MlirOperation scope = call; mlirOperationGetBlock(scope).ptr;
       scope = mlirOperationGetParentOperation(scope))
    FOR_OPERATIONS (op, mlirOperationGetBlock(scope))
      if (isNamed(op, "func.func") &&
          mlirStringRefEqual(name, mlirStringAttrGetValue(attributeOf(op, "sym_name"))))
        return op;
  return NO_OPERATION;
}

static Instruction decode(Evaluator *evaluator, MlirOperation op) {
  uint32_t number = mapGet(&evaluator->instructionOf, pointerKey(op.ptr));
  if (number)
    return evaluator->instructions.data[number - 1];
  if (!evaluator->scratch.ptr)
    evaluator->scratch = mlirBlockCreate(0, NULL, NULL);
  Instruction instruction = {.scalar = scalarOpPrepare(op, evaluator->scratch)};
  instruction.isApproximate = instruction.scalar.standIn.ptr && isApproximate(op);
  for (size_t i = 0; i < sizeof controlOps / sizeof *controlOps; ++i)
    if (isNamed(op, controlOps[i].name))
      instruction.kind = controlOps[i].kind;
  if (instruction.kind == KindCall)
    instruction.callee = calleeOf(op);
  PUSH(evaluator->instructions, instruction);
  mapSet(&evaluator->instructionOf, pointerKey(op.ptr), evaluator->instructions.count);
  return instruction;
}

static Outcome runRegion(Frame *frame, MlirOperation owner, intptr_t index, Scalars *values);

static Outcome call(Evaluator *evaluator, MlirOperation function, Scalars *values) {
  if (!function.ptr || !bodyOf(function).ptr)
    return Unsupported;
  Frame frame = {.evaluator = evaluator};
  Outcome outcome = runRegion(&frame, function, 0, values);
  mapClear(&frame.values);
  return outcome;
}

/// Takes the condition off the front of `values`. Branching on poison is undefined.
static Outcome takeCondition(Scalars *values, bool *holds) {
  if (!values->data[0].ptr)
    return Undefined;
  *holds = mlirScalarAttrGetBits(values->data[0]) != 0;
  dropFirst(values, 1);
  return Evaluated;
}

static Outcome runFor(Frame *frame, MlirOperation loop, Scalars *values) {
  const Scalar *bounds = values->data;
  if (!bounds[0].ptr || !bounds[1].ptr || !bounds[2].ptr || signedValueOf(bounds[2]) <= 0)
    return Undefined;
  MlirType type = mlirAttributeGetType(bounds[0]);
  __int128 counter = signedValueOf(bounds[0]);
  __int128 end = signedValueOf(bounds[1]);
  __int128 step = signedValueOf(bounds[2]);
  dropFirst(values, 3);
  while (counter < end) {
    PUSH(*values, POISON);
    memmove(values->data + 1, values->data, (values->count - 1) * sizeof(Scalar));
    values->data[0] = mlirScalarAttrGet(type, counter);
    Outcome outcome = runRegion(frame, loop, 0, values);
    if (outcome != Evaluated)
      return outcome;
    frame->evaluator->culprit = loop;
    // MLIR does not say what a loop does once its counter wraps.
    bool overflows = __builtin_add_overflow(counter, step, &counter);
    if (overflows || signedValueOf(mlirScalarAttrGet(type, counter)) != counter)
      return Undefined;
  }
  return Evaluated;
}

static Outcome runWhile(Frame *frame, MlirOperation loop, Scalars *values) {
  for (;;) {
    bool goesOn = false;
    Outcome outcome = runRegion(frame, loop, 0, values);
    if (outcome == Evaluated)
      outcome = takeCondition(values, &goesOn);
    if (outcome == Evaluated && goesOn)
      outcome = runRegion(frame, loop, 1, values);
    if (outcome != Evaluated || !goesOn)
      return outcome;
  }
}

static Outcome runScalar(Evaluator *evaluator, MlirOperation op, const Instruction *instruction,
                         Scalars *values) {
  Scalar results[MAX_SCALAR_RESULTS];
  Outcome outcome = scalarOpApply(&instruction->scalar, values->data, results);
  if (outcome != Evaluated)
    return outcome;
  if (instruction->isApproximate && results[0].ptr) {
    evaluator->approximateCalls += hashOfCall(op, values->data);
    if (evaluator->nudgingTrial)
      results[0] = nudge(op, values->data, results[0], evaluator->nudgingTrial);
  }
  unsigned looseFlags = instruction->scalar.fastMathFlags & LOOSE_FLAGS;
  if (looseFlags)
    PUSH(evaluator->liberties, (Liberty){op, results[0], looseFlags});
  values->count = 0;
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i)
    PUSH(*values, results[i]);
  return Evaluated;
}

/// `values` holds the operands, and afterwards the results, or what a terminator passes on.
static Outcome runOperation(Frame *frame, MlirOperation op, Scalars *values, MlirBlock *successor) {
  Instruction instruction = decode(frame->evaluator, op);
  Outcome outcome = Evaluated;
  bool holds = false;
  switch (instruction.kind) {
  case KindScalar:
    return runScalar(frame->evaluator, op, &instruction, values);
  case KindLeave:
    return Evaluated;
  case KindBranch:
    *successor = mlirOperationGetSuccessor(op, 0);
    return Evaluated;
  case KindConditionalBranch: {
    outcome = takeCondition(values, &holds);
    size_t forTrue = mlirBlockGetNumArguments(mlirOperationGetSuccessor(op, 0));
    slice(values, holds ? 0 : forTrue, holds ? forTrue : values->count - forTrue);
    *successor = mlirOperationGetSuccessor(op, holds ? 0 : 1);
    return outcome;
  }
  case KindCall:
    return call(frame->evaluator, instruction.callee, values);
  case KindExecuteRegion:
    return runRegion(frame, op, 0, values);
  case KindIf:
    outcome = takeCondition(values, &holds);
    return outcome == Evaluated ? runRegion(frame, op, holds ? 0 : 1, values) : outcome;
  case KindFor:
    return runFor(frame, op, values);
  case KindWhile:
    return runWhile(frame, op, values);
  }
  return Unsupported;
}

static Outcome runBlock(Frame *frame, MlirBlock block, Scalars *values, MlirBlock *successor) {
  Evaluator *evaluator = frame->evaluator;
  FOR_ARGUMENTS (argument, block)
    assign(frame, argument, values->data[argumentIndex]);
  FOR_OPERATIONS (op, block) {
    evaluator->culprit = op;
    if (++evaluator->steps > evaluator->lastStep)
      return TooLong;
    values->count = 0;
    FOR_OPERANDS (operand, op)
      PUSH(*values, lookUp(frame, operand));
    Outcome outcome = runOperation(frame, op, values, successor);
    if (outcome != Evaluated)
      return outcome;
    FOR_RESULTS (result, op)
      assign(frame, result, values->data[resultIndex]);
  }
  return Evaluated;
}

static Outcome runRegion(Frame *frame, MlirOperation owner, intptr_t index, Scalars *values) {
  MlirBlock next = mlirRegionGetFirstBlock(mlirOperationGetRegion(owner, index));
  Outcome outcome = ++frame->evaluator->depth > MAX_NESTING ? TooLong : Evaluated;
  while (outcome == Evaluated && next.ptr) {
    MlirBlock block = next;
    next.ptr = NULL;
    outcome = runBlock(frame, block, values, &next);
  }
  --frame->evaluator->depth;
  return outcome;
}

Outcome evaluate(Evaluator *evaluator, MlirOperation function, Scalars *values, size_t maxSteps) {
  evaluator->culprit = function;
  evaluator->liberties.count = 0;
  evaluator->approximateCalls = 0;
  evaluator->lastStep = evaluator->steps + maxSteps;
  RESERVE(*values, MAX_SCALAR_OPERANDS);
  return call(evaluator, function, values);
}

void evaluatorDestroy(Evaluator *evaluator) {
  if (evaluator->scratch.ptr)
    mlirBlockDestroy(evaluator->scratch);
  mapClear(&evaluator->instructionOf);
  free(evaluator->instructions.data);
  free(evaluator->liberties.data);
}
