// Takes the user's ops out of a program. Those that are like a function, a call or a return become
// `func`'s. Any other becomes a call of its hook, and each of its regions a function.

#ifndef MLIR_LAB_CORE_PROGRAMS_OWN_OPS_H
#define MLIR_LAB_CORE_PROGRAMS_OWN_OPS_H

#include "core/support/arena.h"
#include "mlir-c/IR.h"

/// A function that stands for an op or a region. Its tensors cross as memrefs, and after the
/// parameters of `type` it takes the values that the op's regions use from outside.
typedef struct StandIn {
  /// Null for an empty region.
  MlirIdentifier name;
  MlirType type;
} StandIn;

typedef struct HookSite {
  /// The user's own.
  MlirOperation op;
  StandIn call;
  StandIn *regions;
} HookSite;

typedef VECTOR(const HookSite *) HookSites;

typedef struct OpPair {
  MlirOperation original;
  MlirOperation copy;
} OpPair;

typedef VECTOR(OpPair) OpPairs;

/// Each op of `pairs` comes after those inside it. The sites live in the arena.
void replaceOwnOps(MlirOperation module, OpPairs pairs, HookSites *sites, Arena *arena);

#endif
