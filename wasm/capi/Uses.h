// The lists in which values and blocks keep their uses. Their order decides the order of rewrites.

#ifndef MLIR_LAB_CAPI_USES_H
#define MLIR_LAB_CAPI_USES_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An operand or a successor. Unlike its address, this lasts when its op gets more operands.
typedef struct MlirUse {
  MlirOperation owner;
  intptr_t position;
} MlirUse;

/// Return the use before this one in its list; its owner is null if there is none.
MlirUse mlirOperationGetUseBeforeOperand(MlirOperation op, intptr_t position);
MlirUse mlirOperationGetUseBeforeSuccessor(MlirOperation op, intptr_t position);

/// Set an operand or a successor, and put it behind `previous` in its new list, or else first.
/// A null value or block takes it off its list.
void mlirOperationSetOperandAfter(MlirOperation op, intptr_t position, MlirValue value,
                                  MlirUse previous);
void mlirOperationSetSuccessorAfter(MlirOperation op, intptr_t position, MlirBlock block,
                                    MlirUse previous);

/// Like `mlirOperationClone`, but uses keep their order, and even in invalid IR nothing in the
/// clone uses what is inside `op`.
MlirOperation mlirOperationCloneWithUses(MlirOperation op);

/// What a clone uses in place of some values and blocks. Each list holds an original, then what
/// stands for it, and so on. The callbacks hear of each thing that is copied.
typedef struct MlirCloneMapping {
  const MlirValue *values;
  size_t valuesLength;
  const MlirBlock *blocks;
  size_t blocksLength;
  void (*copiedOperation)(MlirOperation original, MlirOperation copy);
  void (*copiedBlock)(MlirBlock original, MlirBlock copy);
  void (*copiedValue)(MlirValue original, MlirValue copy);
} MlirCloneMapping;

/// The same with a mapping. A block argument that is mapped is left out of its block's copy.
MlirOperation mlirOperationCloneWithMapping(MlirOperation op, bool withRegions,
                                            const MlirCloneMapping *given);
void mlirRegionCloneWithMapping(MlirRegion source, MlirRegion destination,
                                const MlirCloneMapping *given);

#ifdef __cplusplus
}
#endif

#endif
