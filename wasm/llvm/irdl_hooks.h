// The calls that patches/ add to upstream for IRDL. wasm/core/irdl defines them.

#ifndef MLIR_LAB_LLVM_IRDL_HOOKS_H
#define MLIR_LAB_LLVM_IRDL_HOOKS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Where a group lies among the operands or results of an op. `size` is -1 if the op lacks it.
typedef struct MlirValueGroup {
  int start;
  int size;
} MlirValueGroup;

/// Returns false if upstream's own rule finds group `index` of `op`; otherwise sets `group`.
bool mlirHookFindGroup(MlirOperation op, bool ofResults, unsigned index, bool isRange,
                       MlirValueGroup *group);

/// Returns whether each of the `count` operands or result types in a pattern stands for a group.
bool mlirHookPatternListsGroups(MlirStringRef opName, bool ofResults, size_t count);

/// Returns whether IRDL defines an op of this name, and lets it have no results.
bool mlirHookMayHaveNoResults(MlirStringRef opName);

/// Called with the `<{...}>` of an op in the generic form. Returns what is left to set, or null.
MlirAttribute mlirHookTakeProperties(MlirOperation op, MlirAttribute properties);

#ifdef __cplusplus
}
#endif

#endif
