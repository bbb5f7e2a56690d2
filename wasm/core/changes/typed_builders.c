// The core's side of the generated builders and op views.

#include "core/boundary/exports.h"
#include "core/boundary/handles.h"
#include "core/changes/creation.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"

MlirOperation labBuildOperation(MlirBlock block, OptionalOperation before, MlirIdentifier name,
                                MlirLocation location, ValueList operands,
                                IdentifierList attributeNames, AttributeList attributes,
                                bool infers, TypeList results, BlockList successors,
                                int32_t numRegions, OptionalAttribute properties,
                                bool hasNamedBody) {
  OperationRecipe recipe = {name,    location,   operands,   attributeNames, attributes,  infers,
                            results, successors, numRegions, properties,     hasNamedBody};
  MlirOperation op = rewriterCreate((InsertionPoint){block, before}, &recipe);
  finishChange();
  return op;
}

MlirValue labBuildValue(MlirBlock block, OptionalOperation before, MlirIdentifier name,
                        MlirLocation location, ValueList operands, IdentifierList attributeNames,
                        AttributeList attributes, OptionalType result) {
  MlirOperation op = labBuildOperation(block, before, name, location, operands, attributeNames,
                                       attributes, !result.ptr, (TypeList){&result, 1},
                                       (BlockList){0}, 0, (MlirAttribute){NULL}, false);
  return op.ptr ? mlirOperationGetResult(op, 0) : (MlirValue){NULL};
}

MlirIdentifier labHandleGetOperationName(uint32_t handle) {
  uintptr_t object = handle;
  if (!handleIsLive(handle) || !handleResolve(HandleOperation, &object))
    return identifier(stringRef(""));
  return mlirOperationGetName((MlirOperation){(void *)object});
}

bool labBlockIsTerminated(MlirBlock block) {
  MlirOperation last = mlirBlockGetLastOperation(block);
  return last.ptr && mlirOperationHasTrait(last, MlirOperationTraitTerminator);
}
