#include "core/programs/building.h"

#include "core/ir/context.h"
#include "mlir-c/BuiltinAttributes.h"

MlirOperation buildDetached(MlirOperation place, Blueprint blueprint) {
  loadDialectOfName(stringRef(blueprint.name));
  MlirOperationState state =
      mlirOperationStateGet(stringRef(blueprint.name), mlirOperationGetLocation(place));
  mlirOperationStateAddOperands(&state, (intptr_t)blueprint.operands.count,
                                blueprint.operands.data);
  mlirOperationStateAddResults(&state, (intptr_t)blueprint.results.count, blueprint.results.data);
  for (size_t i = 0; i < MOST_BUILT_ATTRIBUTES && blueprint.attributes[i].name; ++i) {
    MlirNamedAttribute named = {identifier(stringRef(blueprint.attributes[i].name)),
                                blueprint.attributes[i].value};
    mlirOperationStateAddAttributes(&state, 1, &named);
  }
  if (blueprint.hasRegion)
    mlirOperationStateAddOwnedRegions(&state, 1, (MlirRegion[]){mlirRegionCreate()});
  return mlirOperationCreate(&state);
}

MlirOperation buildBefore(MlirOperation place, Blueprint blueprint) {
  MlirOperation op = buildDetached(place, blueprint);
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(place), place, op);
  return op;
}

MlirValue buildValue(MlirOperation place, Blueprint blueprint, MlirValue operand, MlirType type) {
  if (operand.ptr)
    blueprint.operands = (ValueList){&operand, 1};
  blueprint.results = (TypeList){&type, 1};
  return mlirOperationGetResult(buildBefore(place, blueprint), 0);
}

MlirAttribute textAttribute(MlirStringRef text) { return mlirStringAttrGet(theContext, text); }
