// A copy of the IR as it was after one step of a trace, on which patterns can be explained. Text
// would not do: the IR of a step need not be valid, and then it need not parse.

#ifndef MLIR_LAB_CORE_TRACE_KEPT_STEP_H
#define MLIR_LAB_CORE_TRACE_KEPT_STEP_H

#include "core/trace/nodes.h"

/// Copies `root` if JavaScript has asked for the IR after this many steps.
void keptStepOffer(size_t steps, MlirOperation root);

bool keptStepIs(MlirOperation module);

/// What the trace knew of the original of an op or a value in the copy.
typedef struct KeptOperation {
  MlirOperation op;
  NodeId id;
  MlirLocation origin;
} KeptOperation;

const KeptOperation *keptOperation(MlirOperation op);
MlirStringRef keptValueName(MlirValue value);

#endif
