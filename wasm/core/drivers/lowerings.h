// Which of upstream's passes takes an op on its way to the llvm dialect, and in what order they go.

#ifndef MLIR_LAB_CORE_DRIVERS_LOWERINGS_H
#define MLIR_LAB_CORE_DRIVERS_LOWERINGS_H

#include "mlir-c/IR.h"

/// A pass may make ops for those of later stages.
typedef enum Stage {
  NoStage,
  StageToLinalg,
  StageBufferize,
  StageDeallocate,
  StageToLoops,
  StageExpand,
  StageAffine,
  StageToBranches,
  StageScalars,
  StageToLLVM,
  StageCasts,
} Stage;

typedef struct Lowering {
  Stage stage;
  /// As it is written in a pipeline.
  const char *pass;
  /// Names of ops, or of a dialect with its dot, between spaces.
  const char *ops;
  /// If it is not null, the pass takes only some ops of those names.
  bool (*takes)(MlirOperation op);
} Lowering;

/// Returns null for an op that no pass lowers.
const Lowering *loweringOf(MlirOperation op);

/// Without its anchor and its options.
MlirStringRef passNameOf(const Lowering *lowering);

Stage stageOfPass(MlirStringRef name);

#endif
