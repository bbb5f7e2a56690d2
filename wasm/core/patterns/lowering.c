#include "core/patterns/lowering.h"

#include "capi/Rewrite.h"
#include "core/boundary/diagnostics.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/ir/pdl_values.h"
#include "core/patterns/callbacks.h"
#include "core/patterns/match_log.h"
#include "core/patterns/pattern_steps.h"
#include "core/patterns/rewrite_body.h"
#include "mlir-c/BuiltinAttributes.h"

typedef struct Lowering {
  PatternSet *set;
  MlirPDLPatternModule target;
  MlirSymbolTable rewriters;
  int numNatives;
} Lowering;

static MlirAttribute freshFunctionName(Lowering *lowering) {
  Text *name = resultText();
  textFormat(name, "native%d", lowering->numNatives++);
  return mlirStringAttrGet(theContext, textRef(name));
}

static void appendCall(MlirBlock block, const char *opName, MlirAttribute function,
                       ValueList arguments, BlockList successors) {
  MlirOperationState state =
      mlirOperationStateGet(stringRef(opName), mlirLocationUnknownGet(theContext));
  MlirNamedAttribute name = {identifier(stringRef("name")), function};
  mlirOperationStateAddAttributes(&state, 1, &name);
  mlirOperationStateAddOperands(&state, (intptr_t)arguments.count, arguments.data);
  mlirOperationStateAddSuccessors(&state, (intptr_t)successors.count, successors.data);
  mlirBlockAppendOwnedOperation(block, mlirOperationCreate(&state));
}

static bool runConstraint(const MlirPDLValue *arguments, size_t numArguments, MlirPDLValue *results,
                          void *site) {
  // The matcher may come to a constraint before it has checked that all the arguments exist.
  for (size_t i = 0; i < numArguments; ++i)
    if (!arguments[i].ptr)
      return false;
  Call call = *(const Call *)site;
  call.arguments = arguments;
  call.numArguments = numArguments;
  return !rewritingIsStopped() && callFunction(&call, results) == HostSaidYes;
}

/// Each call gets a native function of its own, which knows the kinds of results that it declares.
static void bindConstraint(Lowering *lowering, MlirOperation op) {
  Call *site = arenaAllocate(&lowering->set->arena, 1, sizeof *site);
  site->function = calledFunction(lowering->set, op);
  site->site = site->function->firstCall;
  site->numResults = mlirOperationGetNumResults(op);
  site->resultKinds = pdlResultKinds(&lowering->set->arena, op);
  MlirAttribute name = freshFunctionName(lowering);
  mlirOperationSetAttributeByName(op, stringRef("name"), name);
  mlirPDLPatternModuleRegisterConstraintFunction(lowering->target, mlirStringAttrGetValue(name),
                                                 site->numResults, runConstraint, site);
}

static bool noteMatch(const MlirPDLValue *arguments, size_t numArguments, MlirPDLValue *results,
                      void *pattern) {
  (void)arguments, (void)numArguments, (void)results;
  matchLogMatched(pattern);
  return true;
}

/// Upstream does not say which patterns matched and lost. A constraint that always holds, just
/// before each match is recorded, does.
static void announceMatch(Lowering *lowering, MlirOperation record, Pattern *pattern) {
  MlirBlock block = mlirOperationGetBlock(record);
  MlirBlock next = mlirBlockCreate(0, NULL, NULL);
  mlirRegionInsertOwnedBlockAfter(mlirBlockGetParentRegion(block), block, next);
  mlirOperationRemoveFromParent(record);
  mlirBlockAppendOwnedOperation(next, record);

  MlirAttribute name = freshFunctionName(lowering);
  MlirBlock successors[] = {next, next};
  appendCall(block, "pdl_interp.apply_constraint", name, (ValueList){0},
             (BlockList){successors, 2});
  mlirPDLPatternModuleRegisterConstraintFunction(lowering->target, mlirStringAttrGetValue(name), 0,
                                                 noteMatch, pattern);
}

typedef VECTOR(MlirValue) Values;

static void addLoopVariables(MlirOperation op, Values *inputs) {
  MlirOperation loop = mlirOperationGetParentOperation(op);
  if (!isNamed(loop, "pdl_interp.foreach"))
    return;
  addLoopVariables(loop, inputs);
  PUSH(*inputs, mlirBlockGetArgument(bodyOf(loop), 0));
}

/// The body also gets the matched ops, for the location of new ops, and what the loops of a
/// multi-root match have found, for the trace.
static void passMatchToBody(MlirOperation record, MlirBlock function, RewriteBody *body) {
  Values inputs = {0};
  FOR_OPERANDS (operand, record)
    PUSH(inputs, operand);
  body->numMatchedOps = inputs.count - body->numInputs;
  addLoopVariables(record, &inputs);

  mlirOperationSetOperands(record, (intptr_t)inputs.count, inputs.data);
  int32_t segments[] = {(int32_t)inputs.count, 0};
  mlirOperationSetAttributeByName(record, stringRef("operandSegmentSizes"),
                                  mlirDenseI32ArrayGet(theContext, 2, segments));
  for (size_t i = body->numInputs; i < inputs.count; ++i)
    mlirBlockAddArgument(function, mlirValueGetType(inputs.data[i]),
                         mlirOperationGetLocation(record));
  free(inputs.data);
}

static void swapBody(Lowering *lowering, MlirBlock function, RewriteBody *body) {
  MlirOperation finalize = mlirBlockGetLastOperation(function);
  mlirOperationRemoveFromParent(finalize);
  while (mlirBlockGetLastOperation(function).ptr)
    mlirOperationDestroy(mlirBlockGetLastOperation(function));

  Values arguments = {0};
  FOR_ARGUMENTS (argument, function)
    PUSH(arguments, argument);
  MlirAttribute name = freshFunctionName(lowering);
  appendCall(function, "pdl_interp.apply_rewrite", name,
             (ValueList){arguments.data, arguments.count}, (BlockList){0});
  mlirBlockAppendOwnedOperation(function, finalize);
  mlirPDLPatternModuleRegisterRewriteFunction(lowering->target, mlirStringAttrGetValue(name),
                                              runRewriteBody, body);
  free(arguments.data);
}

static void takeOverRewrite(Lowering *lowering, MlirOperation record) {
  MlirStringRef file;
  unsigned index = 0;
  unsigned column = 0;
  mlirLocationFindFileLineCol(mlirOperationGetLocation(record), &file, &index, &column);
  Pattern *pattern = lowering->set->patterns.data[index];
  MlirBlock function = bodyOf(mlirSymbolTableLookup(
      lowering->rewriters, mlirSymbolRefAttrGetLeafReference(attributeOf(record, "rewriter"))));

  RewriteBody *body = compileRewriteBody(lowering->set, pattern, function);
  passMatchToBody(record, function, body);
  swapBody(lowering, function, body);
  announceMatch(lowering, record, pattern);
}

/// All that lowering keeps of a pattern is its location; so that becomes the pattern's index.
static MlirOperation cloneNumbered(const PatternSet *set) {
  MlirOperation module = mlirOperationClone(set->definitions);
  MlirOperation definition = mlirBlockGetFirstOperation(bodyOf(module));
  for (size_t i = 0; i < set->patterns.count; ++i) {
    if (set->patterns.data[i]->callback)
      continue;
    mlirOperationSetLocation(definition,
                             mlirLocationFileLineColGet(theContext, stringRef(""), i, 0));
    definition = mlirOperationGetNextInBlock(definition);
  }
  return module;
}

void addLoweredPatterns(PatternSet *set, MlirRewritePatternSet patterns) {
  MlirOperation module = cloneNumbered(set);
  mlirPDLLowerToInterpreter(module);
  MlirOperation matcher = mlirBlockGetFirstOperation(bodyOf(module));
  Lowering lowering = {
      .set = set,
      .target = mlirPDLPatternModuleFromModule(mlirModuleFromOperation(module)),
      .rewriters = mlirSymbolTableCreate(mlirOperationGetNextInBlock(matcher)),
  };

  Operations ops = collectOperations(matcher, MlirWalkPreOrder);
  FOR_EACH (op, ops) {
    if (isNamed(*op, "pdl_interp.apply_constraint"))
      bindConstraint(&lowering, *op);
    else if (isNamed(*op, "pdl_interp.record_match"))
      takeOverRewrite(&lowering, *op);
  }
  free(ops.data);
  mlirSymbolTableDestroy(lowering.rewriters);
  mlirRewritePatternSetAddPDL(patterns, lowering.target);
  mlirPDLPatternModuleDestroy(lowering.target);
}
