#include "core/programs/own_ops.h"

#include "core/definitions/meanings.h"
#include "core/ir/context.h"
#include "core/programs/building.h"
#include "core/queries/symbols.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

static MlirValue adapt(MlirOperation place, MlirValue value, MlirType type) {
  MlirType own = mlirValueGetType(value);
  if (own.ptr == type.ptr)
    return value;
  bool areTensors = mlirTypeIsATensor(own) && mlirTypeIsATensor(type) &&
                    mlirShapedTypeGetElementType(own).ptr == mlirShapedTypeGetElementType(type).ptr;
  Blueprint cast = {.name = areTensors ? "tensor.cast" : "builtin.unrealized_conversion_cast"};
  return buildValue(place, cast, value, type);
}

static MlirType memrefFor(MlirType type, bool hasAnyLayout) {
  if (!mlirTypeIsATensor(type))
    return type;
  MlirType element = mlirShapedTypeGetElementType(type);
  MlirAttribute none = {NULL};
  if (!mlirShapedTypeHasRank(type))
    return mlirUnrankedMemRefTypeGet(element, none);
  intptr_t rank = mlirShapedTypeGetRank(type);
  int64_t *sizes = calloc((2 * rank) + 1, sizeof *sizes);
  for (intptr_t i = 0; i < rank; ++i) {
    sizes[i] = mlirShapedTypeGetDimSize(type, i);
    sizes[rank + i] = mlirShapedTypeGetDynamicStrideOrOffset();
  }
  MlirAttribute layout =
      hasAnyLayout ? mlirStridedLayoutAttrGet(theContext, mlirShapedTypeGetDynamicStrideOrOffset(),
                                              rank, sizes + rank)
                   : none;
  MlirType memref = mlirMemRefTypeGet(element, rank, sizes, layout, none);
  free(sizes);
  return memref;
}

static MlirValue toMemref(MlirOperation place, MlirValue value) {
  MlirType type = mlirValueGetType(value);
  Blueprint cast = {"bufferization.to_memref",
                    .attributes = {{"read_only", mlirUnitAttrGet(theContext)}}};
  return mlirTypeIsATensor(type) ? buildValue(place, cast, value, memrefFor(type, true)) : value;
}

static MlirValue fromMemref(MlirOperation place, MlirValue value, MlirType type) {
  Blueprint cast = {"bufferization.to_tensor",
                    .attributes = {{"restrict", mlirUnitAttrGet(theContext)}}};
  return mlirTypeIsATensor(type) ? buildValue(place, cast, value, type) : value;
}

static Types typesOf(Values values) {
  Types types = {0};
  FOR_EACH (value, values)
    PUSH(types, mlirValueGetType(*value));
  return types;
}

/// Frees both lists.
static MlirType functionTypeFrom(Types inputs, Types results) {
  MlirType type = mlirFunctionTypeGet(theContext, (intptr_t)inputs.count, inputs.data,
                                      (intptr_t)results.count, results.data);
  free(inputs.data);
  free(results.data);
  return type;
}

static Values operandsOf(MlirOperation op) {
  Values operands = {0};
  FOR_OPERANDS (operand, op)
    PUSH(operands, operand);
  return operands;
}

static MlirOperation buildFunction(MlirOperation place, MlirIdentifier name, MlirType type) {
  MlirOperation function = buildDetached(
      place, (Blueprint){"func.func", .hasRegion = true,
                         .attributes = {{"sym_name", textAttribute(mlirIdentifierStr(name))},
                                        {"function_type", mlirTypeAttrGet(type)},
                                        {"sym_visibility", textAttribute(stringRef("private"))}}});
  mlirBlockAppendOwnedOperation(bodyOf(topOf(place)), function);
  return function;
}

/// Takes over the operands.
static void replaceByCall(MlirOperation op, MlirIdentifier callee, MlirType type, Values operands,
                          MlirValue (*convert)(MlirOperation, MlirValue, MlirType)) {
  Types results = {0};
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(type); ++i)
    PUSH(results, mlirFunctionTypeGetResult(type, i));
  MlirAttribute name = mlirFlatSymbolRefAttrGet(theContext, mlirIdentifierStr(callee));
  MlirOperation call = buildBefore(op, (Blueprint){"func.call",
                                                   {operands.data, operands.count},
                                                   {results.data, results.count},
                                                   .attributes = {{"callee", name}}});
  FOR_RESULTS (result, op)
    mlirValueReplaceAllUsesOfWith(
        result, convert(op, mlirOperationGetResult(call, resultIndex), mlirValueGetType(result)));
  mlirOperationDestroy(op);
  free(results.data);
  free(operands.data);
}

/// Takes over the operands.
static void replaceByReturn(MlirOperation op, Values operands) {
  buildBefore(op, (Blueprint){"func.return", .operands = {operands.data, operands.count}});
  mlirOperationDestroy(op);
  free(operands.data);
}

static Values findCaptures(MlirOperation op) {
  Values captures = {0};
  Map seen = {0};
  Operations inside = collectOperations(op, MlirWalkPostOrder);
  --inside.count;
  FOR_EACH (user, inside)
    FOR_OPERANDS (operand, *user) {
      if (mapGet(&seen, pointerKey(operand.ptr)) || isAncestor(op, ownerOfValue(operand)))
        continue;
      mapSet(&seen, pointerKey(operand.ptr), 1);
      PUSH(captures, operand);
    }
  mapClear(&seen);
  free(inside.data);
  return captures;
}

/// Makes `value` a parameter of `function`, for its uses inside that.
static void addParameter(MlirOperation function, MlirValue value, Types *inputs) {
  MlirBlock entry = bodyOf(function);
  MlirType type = mlirValueGetType(value);
  PUSH(*inputs, memrefFor(type, true));
  MlirValue parameter =
      mlirBlockAddArgument(entry, memrefFor(type, true), mlirValueGetLocation(value));
  parameter = fromMemref(mlirBlockGetFirstOperation(entry), parameter, type);
  for (MlirOpOperand use = mlirValueGetFirstUse(value), next; use.ptr; use = next) {
    next = mlirOpOperandGetNextUse(use);
    if (isAncestor(function, mlirOpOperandGetOwner(use)))
      mlirOperationSetOperand(mlirOpOperandGetOwner(use), mlirOpOperandGetOperandNumber(use),
                              parameter);
  }
}

/// Ends each block that leaves the region with a return. Gives the types of what it yields.
static Types replaceTerminators(MlirOperation function, Types *returned) {
  Types yielded = {0};
  FOR_BLOCKS (block, mlirOperationGetRegion(function, 0)) {
    MlirOperation last = mlirBlockGetLastOperation(block);
    if (!last.ptr || !mlirOperationHasTrait(last, MlirOperationTraitTerminator)) {
      mlirBlockAppendOwnedOperation(block,
                                    buildDetached(function, (Blueprint){.name = "func.return"}));
    } else if (mlirOperationGetNumSuccessors(last) == 0) {
      Values operands = operandsOf(last);
      free(yielded.data);
      yielded = typesOf(operands);
      FOR_EACH (operand, operands)
        *operand = toMemref(last, *operand);
      free(returned->data);
      *returned = typesOf(operands);
      replaceByReturn(last, operands);
    }
  }
  return yielded;
}

static MlirType outline(MlirOperation op, MlirRegion region, MlirIdentifier name, Values captures) {
  MlirOperation function = buildFunction(op, name, functionTypeFrom((Types){0}, (Types){0}));
  mlirRegionTakeBody(mlirOperationGetRegion(function, 0), region);
  Types returned = {0};
  Types yielded = replaceTerminators(function, &returned);
  Values arguments = {0};
  FOR_ARGUMENTS (argument, bodyOf(function))
    PUSH(arguments, argument);
  MlirType type = functionTypeFrom(typesOf(arguments), yielded);
  Types inputs = {0};
  FOR_EACH (argument, arguments) {
    addParameter(function, *argument, &inputs);
    mlirBlockEraseArgument(bodyOf(function), 0);
  }
  FOR_EACH (capture, captures)
    addParameter(function, *capture, &inputs);
  mlirOperationSetAttributeByName(function, stringRef("function_type"),
                                  mlirTypeAttrGet(functionTypeFrom(inputs, returned)));
  free(arguments.data);
  return type;
}

/// A call stack shows these names, which no symbol of the user's is likely to have.
static MlirIdentifier nameOfStandIn(MlirOperation op, size_t number, intptr_t region) {
  Text text = {0};
  textFormat(&text, region < 0 ? "%S#%d" : "%S#%d, region %d", nameOf(op), number, (int)region);
  MlirIdentifier name = identifier(textRef(&text));
  free(text.data);
  return name;
}

static const HookSite *replaceByHookCall(OpPair pair, size_t number, Arena *arena) {
  MlirOperation op = pair.copy;
  HookSite *site = arenaAllocate(arena, 1, sizeof *site);
  site->op = pair.original;
  site->regions = arenaAllocate(arena, mlirOperationGetNumRegions(op), sizeof *site->regions);
  Values captures = findCaptures(op);
  FOR_REGIONS (region, op) {
    if (!mlirRegionGetFirstBlock(region).ptr)
      continue;
    MlirIdentifier name = nameOfStandIn(op, number, regionIndex);
    site->regions[regionIndex] = (StandIn){name, outline(op, region, name, captures)};
  }
  Values operands = operandsOf(op);
  Types results = {0};
  Types returned = {0};
  FOR_RESULTS (result, op) {
    PUSH(results, mlirValueGetType(result));
    PUSH(returned, memrefFor(mlirValueGetType(result), false));
  }
  site->call =
      (StandIn){nameOfStandIn(op, number, -1), functionTypeFrom(typesOf(operands), results)};
  FOR_EACH (capture, captures)
    PUSH(operands, *capture);
  FOR_EACH (operand, operands)
    *operand = toMemref(op, *operand);
  MlirType type = functionTypeFrom(typesOf(operands), returned);
  buildFunction(op, site->call.name, type);
  replaceByCall(op, site->call.name, type, operands, fromMemref);
  free(captures.data);
  return site;
}

static void replaceFunction(MlirOperation op) {
  MlirOperation function = buildFunction(op, symbolNameOf(op), functionTypeOf(op));
  mlirRegionTakeBody(mlirOperationGetRegion(function, 0), mlirOperationGetRegion(op, 0));
  mlirOperationDestroy(op);
}

static void replaceReturn(MlirOperation op) {
  MlirType type = functionTypeOf(mlirOperationGetParentOperation(op));
  Values operands = operandsOf(op);
  for (intptr_t i = 0; (size_t)i < operands.count && i < mlirFunctionTypeGetNumResults(type); ++i)
    operands.data[i] = adapt(op, operands.data[i], mlirFunctionTypeGetResult(type, i));
  replaceByReturn(op, operands);
}

static void replaceCall(MlirOperation op, const Scope *scope) {
  MlirOperation callee = symbolIn(scope, calleeNameOf(op));
  MlirType type = functionTypeOf(callee);
  Values operands = operandsOf(op);
  for (size_t i = 0; i < operands.count; ++i)
    operands.data[i] = adapt(op, operands.data[i], mlirFunctionTypeGetInput(type, (intptr_t)i));
  replaceByCall(op, symbolNameOf(callee), type, operands, adapt);
}

/// A partial conversion leaves such casts between a type and what it has become.
static void replaceCast(MlirOperation cast) {
  if (mlirOperationGetNumOperands(cast) != 1 || mlirOperationGetNumResults(cast) != 1)
    return;
  MlirValue result = mlirOperationGetResult(cast, 0);
  MlirValue source = mlirOperationGetOperand(cast, 0);
  if (source.ptr == result.ptr)
    return;
  mlirValueReplaceAllUsesOfWith(result, adapt(cast, source, mlirValueGetType(result)));
  mlirOperationDestroy(cast);
}

void replaceOwnOps(MlirOperation module, OpPairs pairs, HookSites *sites, Arena *arena) {
  Scope scope = scopeOf(module);
  Operations functions = {0};
  FOR_EACH (pair, pairs) {
    Meaning meaning = meaningOf(pair->original);
    if (meaning == MeansFunction)
      PUSH(functions, pair->copy);
    else if (meaning == MeansReturn)
      replaceReturn(pair->copy);
    else if (meaning == MeansCall)
      replaceCall(pair->copy, &scope);
    else if (meaning == MeansHook || meaning == MeansConstant || meaning == MeansNothing)
      PUSH(*sites, replaceByHookCall(*pair, sites->count + 1, arena));
    else if (isNamed(pair->copy, "builtin.unrealized_conversion_cast"))
      replaceCast(pair->copy);
  }
  FOR_EACH (function, functions)
    replaceFunction(*function);
  free(functions.data);
  scopeDestroy(&scope);
}
