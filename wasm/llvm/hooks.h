// The calls that patches/ add to upstream. Upstream only reports and asks; wasm/core defines these
// functions and makes every decision.

#ifndef MLIR_LAB_LLVM_HOOKS_H
#define MLIR_LAB_LLVM_HOOKS_H

#include "mlir-c/IR.h"
#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Called while the object is still whole, just before it is freed.
void mlirHookOperationDestroyed(MlirOperation op);
void mlirHookBlockDestroyed(MlirBlock block);
void mlirHookBlockArgumentDestroyed(MlirValue argument);

/// The things that the greedy driver tries.
typedef enum MlirGreedyPhase {
  MlirGreedyPhaseConstant,
  MlirGreedyPhaseDeadOp,
  MlirGreedyPhaseFold,
  MlirGreedyPhasePatterns,
  MlirGreedyPhaseRegions,
} MlirGreedyPhase;

/// Returns whether the driver may try `phase` on `op`, which is the root for the regions phase.
bool mlirHookGreedyPhaseBegins(MlirRewriterBase rewriter, MlirGreedyPhase phase, MlirOperation op);

/// Follows each phase that was allowed to begin.
void mlirHookGreedyPhaseEnded(bool changed);

/// Returns whether the driver must return without trying anything more.
bool mlirHookGreedyIsStopped(void);

/// Returns true if the callee has taken `op` out of the IR, so that the driver must not free it.
bool mlirHookGreedyTakesErasure(MlirOperation op);

/// Defined by the driver's patch: forgets what was queued since the current op was taken up.
void mlirGreedyDriverRewindWorklist(MlirRewriterBase rewriter);

/// For printing with MlirOutlinePrinter: the name of a value or a block, with its sigil.
MlirStringRef mlirHookOutlineValueName(MlirValue value, bool withResultNumber);
MlirStringRef mlirHookOutlineBlockName(MlirBlock block);

/// For printing with MlirOutlinePrinter: what stands in place of the ops of `block`.
MlirStringRef mlirHookOutlineBlockBody(MlirBlock block, bool withTerminator);

/// Defined by the printer's patch: set while the three hooks above are to be used.
extern bool mlirPrinterPrintsOutline;

/// Defined by the printer's patch, which takes the pointer when it next prints a top-level op. It
/// then looks for no aliases beforehand. If one is needed, it sets the flag and the text is void.
extern bool *mlirPrinterMissedAlias;

/// Returns the text of an included file, or a null `data`. The text is copied at once.
MlirStringRef mlirHookReadInclude(MlirStringRef path);

#ifdef __cplusplus
}
#endif

#endif
