#include "core/programs/representations.h"

#include "capi/Builtin.h"
#include "core/definitions/definitions.h"
#include "core/ir/context.h"
#include "core/queries/symbols.h"
#include "core/types/type_replacer.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

/// The machine has one memory, and upstream cannot lower the freeing of any other.
static MlirType withoutMemorySpace(MlirType memref) {
  VECTOR(int64_t) shape = {0};
  for (intptr_t i = 0; i < mlirShapedTypeGetRank(memref); ++i)
    PUSH(shape, mlirShapedTypeGetDimSize(memref, i));
  MlirType plain =
      mlirMemRefTypeGet(mlirShapedTypeGetElementType(memref), (intptr_t)shape.count, shape.data,
                        mlirMemRefTypeGetLayout(memref), (MlirAttribute){NULL});
  free(shape.data);
  return plain;
}

static MlirType askForRepresentation(TypeReplacer *replacer, MlirType type) {
  static int depth;
  if (mlirTypeIsAMemRef(type) && mlirMemRefTypeGetMemorySpace(type).ptr)
    return replaceInType(replacer, withoutMemorySpace(type));
  if (mlirTypeIsAUnrankedMemRef(type) && mlirUnrankedMemrefGetMemorySpace(type).ptr)
    return replaceInType(replacer, mlirUnrankedMemRefTypeGet(mlirShapedTypeGetElementType(type),
                                                             (MlirAttribute){NULL}));
  const KindDefinition *kind = mlirTypeIsADynamic(type) ? kindOf(mlirTypeAttrGet(type)) : NULL;
  MlirType given = {NULL};
  if (!kind || !kind->representation.callback)
    return given;
  HookCall call = {.hook = &kind->representation, .place = replacer->place};
  if (depth == MAX_NESTING)
    blameHook(call.hook, call.place, "gives types that stand for other types without end");
  else if (callHook(&call, &(MlirPDLValue){.kind = MlirPDLValueType, .type = type}, 1) ==
           HostSaidYes)
    given = call.results.data[0].type;
  releaseHookCall(&call);
  ++depth;
  given = given.ptr ? replaceInType(replacer, given) : given;
  --depth;
  return given;
}

static void representValue(TypeReplacer *replacer, MlirValue value) {
  mlirValueSetType(value, replaceInType(replacer, mlirValueGetType(value)));
}

static MlirWalkResult representTypesOf(MlirOperation op, void *userData) {
  TypeReplacer *replacer = userData;
  replacer->place = placeOf(op);
  const char *typeName = isFunction(op)                 ? "function_type"
                         : isNamed(op, "memref.global") ? "type"
                                                        : NULL;
  if (typeName)
    mlirOperationSetAttributeByName(op, stringRef(typeName),
                                    replaceInAttribute(replacer, attributeOf(op, typeName)));
  FOR_RESULTS (result, op)
    representValue(replacer, result);
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region)
      FOR_ARGUMENTS (argument, block)
        representValue(replacer, argument);
  return errorIsPending() ? MlirWalkResultInterrupt : MlirWalkResultAdvance;
}

bool representTypesIn(MlirOperation module) {
  TypeReplacer replacer = {.choose = askForRepresentation};
  mlirOperationWalk(module, representTypesOf, &replacer, MlirWalkPreOrder);
  mapClear(&replacer.outcomes);
  return !errorIsPending();
}

MlirType representedTypeOf(MlirOperation function) {
  TypeReplacer replacer = {.choose = askForRepresentation, .place = placeOf(function)};
  MlirType type = replaceInType(&replacer, functionTypeOf(function));
  mapClear(&replacer.outcomes);
  return type;
}
