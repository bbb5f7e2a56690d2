#include "Analysis.h"

#include "mlir/CAPI/IR.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

template <typename Part> static bool comesFirstOnAllPaths(Part *first, Part *second, bool post) {
  return post ? PostDominanceInfo().properlyPostDominates(first, second)
              : DominanceInfo().properlyDominates(first, second);
}

bool mlirOperationProperlyDominates(MlirOperation first, MlirOperation second, bool post) {
  return comesFirstOnAllPaths(unwrap(first), unwrap(second), post);
}

bool mlirBlockProperlyDominates(MlirBlock first, MlirBlock second, bool post) {
  return comesFirstOnAllPaths(unwrap(first), unwrap(second), post);
}

bool mlirValueProperlyDominates(MlirValue first, MlirOperation second) {
  return DominanceInfo().properlyDominates(unwrap(first), unwrap(second));
}

bool mlirOperationIsMemoryEffectFree(MlirOperation op) { return isMemoryEffectFree(unwrap(op)); }

bool mlirOperationIsSpeculatable(MlirOperation op) { return isSpeculatable(unwrap(op)); }

bool mlirOperationWouldBeTriviallyDead(MlirOperation op) {
  return wouldOpBeTriviallyDead(unwrap(op));
}
