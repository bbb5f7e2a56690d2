// Upstream's greedy driver asks before each phase, through the hooks of its patch. Who answers
// depends on who started it: a pass, unless one of our drivers has taken over.

#ifndef MLIR_LAB_CORE_DRIVERS_STEERING_H
#define MLIR_LAB_CORE_DRIVERS_STEERING_H

#include "llvm/hooks.h"

/// It lives in the frame of whoever begins it.
typedef struct Steering {
  bool (*isStopped)(void);
  /// Returns whether the phase is to run.
  bool (*phaseBegins)(struct Steering *self, MlirRewriterBase rewriter);
  void (*phaseEnded)(struct Steering *self, bool changed);
  /// Returns whether it has taken the erasure of `op` out of upstream's hands. May be null.
  bool (*takesErasure)(struct Steering *self, MlirOperation op);

  /// What the driver is trying. The op may be gone when the phase ends.
  MlirGreedyPhase phase;
  MlirOperation op;
  MlirIdentifier name;
  MlirLocation location;
  struct Steering *outer;
} Steering;

void steeringBegin(Steering *inner);
void steeringEnd(void);
MlirGreedyPhase steeredPhase(void);

#endif
