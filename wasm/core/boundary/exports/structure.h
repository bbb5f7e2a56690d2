// Reading and changing ops, regions, blocks, values and locations.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_STRUCTURE_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_STRUCTURE_H

#include "core/boundary/types.h"

MlirIdentifier mlirOperationGetName(MlirOperation op);
MlirLocation mlirOperationGetLocation(MlirOperation op);
OptionalOperation mlirOperationGetParentOperation(MlirOperation op);
OptionalOperation mlirOperationGetNextInBlock(MlirOperation op);
OptionalOperation mlirOperationGetPreviousInBlock(MlirOperation op);
OptionalBlock mlirOperationGetBlock(MlirOperation op);
OptionalAttribute mlirOperationGetAttributeByName(MlirOperation op, MlirStringRef name);
MlirAttribute mlirOperationGetAttributeDictionary(MlirOperation op);
MlirIdentifier labOperationGetName(OwnOperation op);
ValueList labOperationGetOperands(OwnOperation op);
ValueList labOperationGetResults(OwnOperation op);
RegionList labOperationGetRegions(MlirOperation op);
BlockList labOperationGetSuccessors(MlirOperation op);
OperationList labOperationGetTree(MlirOperation op, bool preOrder);
void labOperationVerify(MlirOperation op);
bool labOperationIsRegistered(MlirOperation op);
bool labOperationIsAncestor(MlirOperation ancestor, MlirOperation op);
bool labOperationIsBeforeInBlock(MlirOperation op, MlirOperation other);

/// The switches are those of core/ir/printing.h. A negative limit is none.
MlirStringRef labOperationPrint(MlirOperation op, uint32_t switches, int32_t largeElementsLimit,
                                int32_t largeResourceLimit);

MlirOperation labModuleClone(MlirOperation module);

/// A negative version stands for the newest.
Bytes labOperationWriteBytecode(MlirOperation op, int32_t version);

/// The bytecode must come from labBytecodeRewrite.
MlirOperation labModuleReadBytecode(Bytes bytecode, MlirStringRef sourceName);

/// Reads, checks and writes bytecode that may be damaged, and that may end the instance.
Bytes labBytecodeRewrite(Bytes bytecode, MlirStringRef sourceName);
void labLimitMemory(uintptr_t bytes);

/// Where the static data begin, and where the heap ends. Both may be asked before initialisation,
/// when the heap is empty.
uintptr_t labMemoryGetStaticStart(void);
uintptr_t labMemoryGetEnd(void);

bool labOperationIsSymbolTable(MlirOperation op);
OptionalOperation labSymbolTableLookup(MlirOperation table, MlirStringRef name);
void labSymbolTableInsert(MlirOperation table, MlirOperation symbol);
void labReplaceSymbolUses(MlirStringRef from, MlirStringRef to, MlirOperation within);

MlirOperation mlirRegionGetParentOperation(MlirRegion region);
BlockList labRegionGetBlocks(MlirRegion region);

MlirOperation mlirBlockGetParentOperation(MlirBlock block);
MlirRegion mlirBlockGetParentRegion(MlirBlock block);
OptionalOperation mlirBlockGetFirstOperation(MlirBlock block);
OptionalOperation labBlockGetTerminator(MlirBlock block);
ValueList labBlockGetArguments(MlirBlock block);
OperationList labBlockGetOperations(MlirBlock block);
OptionalBlock mlirBlockGetNextInRegion(MlirBlock block);
OperationList labBlockGetUsers(MlirBlock block);
MlirStringRef labBlockPrint(MlirBlock block);

MlirType mlirValueGetType(MlirValue value);
MlirLocation mlirValueGetLocation(MlirValue value);
OptionalOperation labValueGetDefiningOperation(MlirValue value);
OptionalBlock labValueGetArgumentOwner(MlirValue value);
intptr_t labValueGetIndex(MlirValue value);
OperationList labValueGetUseOwners(MlirValue value);
IntList labValueGetUseNumbers(MlirValue value);
MlirStringRef labValueGetName(MlirValue value);

MlirLocation mlirLocationUnknownGet(MlirContext context);
MlirLocation mlirLocationFileLineColGet(MlirContext context, MlirStringRef filename, unsigned line,
                                        unsigned col);
MlirLocation labLocationGetNamed(MlirStringRef name, MlirLocation child);
MlirLocation labLocationGetFused(LocationList locations, OptionalAttribute metadata);
MlirLocation labLocationGetCallSite(MlirLocation callee, MlirLocation caller);
MlirLocation labLocationFromAttribute(MlirAttribute attribute);
MlirAttribute mlirLocationGetAttribute(MlirLocation location);
void labLocationReport(MlirLocation location, bool isError, MlirStringRef message);
MlirStringRef labLocationPrint(MlirLocation location);
Json labLocationGetPlace(MlirLocation location);

/// New IR goes into `block` before `before`, or at its end. `before` must be in `block`.
MlirOperation labCreateOperation(MlirBlock block, OptionalOperation before, MlirIdentifier name,
                                 MlirLocation location, ValueList operands,
                                 IdentifierList attributeNames, AttributeList attributes,
                                 bool infersIfAble, TypeList results, BlockList successors,
                                 int32_t numRegions);
MlirOperation labCloneOperation(MlirBlock block, OptionalOperation before, MlirOperation op);
void labMoveOperation(MlirOperation op, MlirBlock block, OptionalOperation before);
void labReplaceOperation(MlirOperation op, ValueList values);
void labEraseOperation(MlirOperation op);
void labReplaceUses(MlirValue from, MlirValue to, OptionalOperation except);
void labSetOperand(MlirOperation op, intptr_t index, MlirValue value);
void labSetOperands(MlirOperation op, ValueList values);
void labSetSuccessor(MlirOperation op, intptr_t index, MlirBlock block);
void labSetLocation(MlirOperation op, MlirLocation location);
void labSetAttribute(MlirOperation op, MlirStringRef name, OptionalAttribute attribute);
void labSetValueType(MlirValue value, MlirType type);

/// In `values` and `blocks`, each original is followed by what stands for it. The result has three
/// numbers for each thing that was copied, outermost first: its HandleKind, its handle, its copy's.
IntList labCloneWithMapping(MlirBlock block, OptionalOperation before, MlirOperation op,
                            bool withRegions, ValueList values, BlockList blocks);
IntList labCloneRegion(MlirRegion source, MlirRegion region, OptionalBlock before, ValueList values,
                       BlockList blocks);

/// Each type that a replacement would look at, once, and before its parts.
TypeList labOperationListTypes(MlirOperation op);
TypeList labTypeListTypes(MlirType type);

/// In `pairs`, each type is followed by its replacement.
void labOperationReplaceTypes(MlirOperation op, TypeList pairs);
MlirType labTypeReplaceTypes(MlirType type, TypeList pairs);

MlirBlock labCreateBlock(MlirRegion region, OptionalBlock before, TypeList argumentTypes,
                         MlirLocation location);
MlirValue labInsertArgument(MlirBlock block, intptr_t index, MlirType type, MlirLocation location);
void labEraseArgument(MlirValue argument);
void labMoveBlock(MlirBlock block, MlirRegion region);
void labEraseBlock(MlirBlock block);
MlirBlock labSplitBlock(MlirOperation first);
void labInlineRegion(MlirRegion source, MlirRegion region, OptionalBlock before);
void labInlineBlock(MlirBlock source, MlirBlock block, OptionalOperation before, ValueList values);

#endif
