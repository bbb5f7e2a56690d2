// What typed builders need.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_BUILDERS_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_BUILDERS_H

#include "core/boundary/types.h"

/// As labCreateOperation, with the two further fields of OperationRecipe.
MlirOperation labBuildOperation(MlirBlock block, OptionalOperation before, MlirIdentifier name,
                                MlirLocation location, ValueList operands,
                                IdentifierList attributeNames, AttributeList attributes,
                                bool infers, TypeList results, BlockList successors,
                                int32_t numRegions, OptionalAttribute properties,
                                bool hasNamedBody);

/// The same for an op with one result and nothing unusual. JavaScript need never see the op.
MlirValue labBuildValue(MlirBlock block, OptionalOperation before, MlirIdentifier name,
                        MlirLocation location, ValueList operands, IdentifierList attributeNames,
                        AttributeList attributes, OptionalType result);

/// Returns an empty name for an op that has been erased.
MlirIdentifier labHandleGetOperationName(uint32_t handle);

OptionalAttribute mlirOperationGetProperty(MlirOperation op, MlirStringRef name);

/// Whether the last op is known to be a terminator, which an unregistered one is not.
bool labBlockIsTerminated(MlirBlock block);

#endif
