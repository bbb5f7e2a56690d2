#include "Uses.h"

#include "mlir/CAPI/IR.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace {
/// Names the links that upstream keeps protected. Its own `shuffleUseList` takes linear time.
struct Links : mlir::detail::IROperandBase {
  static constexpr auto backward = &Links::back;
  static constexpr auto forward = &Links::nextUse;
  static constexpr auto unlink = &Links::removeFromCurrent;
};
} // namespace

template <typename Use> static MlirUse useBefore(Use &use) {
  if (!use.get() || &*Use::getUseList(use.get())->use_begin() == &use)
    return {};
  // The backward link is the address of the previous use's forward link.
  const ptrdiff_t offset =
      reinterpret_cast<char *>(&(use.*Links::forward)) - reinterpret_cast<char *>(&use);
  auto *previous = reinterpret_cast<Use *>(reinterpret_cast<char *>(use.*Links::backward) - offset);
  return {wrap(previous->getOwner()), static_cast<intptr_t>(previous->getOperandNumber())};
}

template <typename Use, typename Used>
static void setAfter(MutableArrayRef<Use> (Operation::*usesOf)(), MlirUse place, Used used,
                     MlirUse previous) {
  Use &use = (unwrap(place.owner)->*usesOf)()[place.position];
  if (!used) {
    use.drop();
    return;
  }
  use.set(used);
  if (!previous.owner.ptr)
    return;
  const MutableArrayRef<Use> others = (unwrap(previous.owner)->*usesOf)();
  const auto position = static_cast<size_t>(previous.position);
  if (position >= others.size() || !others[position].is(used))
    return;
  (use.*Links::unlink)();
  use.linkTo(others[position].getNextOperandUsingThisValue());
  others[position].linkTo(&use);
}

MlirUse mlirOperationGetUseBeforeOperand(MlirOperation op, intptr_t position) {
  return useBefore(unwrap(op)->getOpOperand(position));
}

MlirUse mlirOperationGetUseBeforeSuccessor(MlirOperation op, intptr_t position) {
  return useBefore(unwrap(op)->getBlockOperands()[position]);
}

void mlirOperationSetOperandAfter(MlirOperation op, intptr_t position, MlirValue value,
                                  MlirUse previous) {
  setAfter(&Operation::getOpOperands, {op, position}, unwrap(value), previous);
}

void mlirOperationSetSuccessorAfter(MlirOperation op, intptr_t position, MlirBlock block,
                                    MlirUse previous) {
  setAfter(&Operation::getBlockOperands, {op, position}, unwrap(block), previous);
}

/// Upstream maps a use only if it has cloned the definition by then.
template <typename Use, typename Used>
static void copyUses(MutableArrayRef<Use> (Operation::*usesOf)(), Used original,
                     const IRMapping &mapping) {
  SmallVector<Use *> copies;
  for (Use &use : Use::getUseList(original)->getUses())
    if (Operation *user = mapping.lookupOrNull(use.getOwner()))
      copies.push_back(&(user->*usesOf)()[use.getOperandNumber()]);
  const Used copy = mapping.lookup(original);
  for (Use *use : llvm::reverse(copies))
    use->set(copy);
}

MlirOperation mlirOperationCloneWithUses(MlirOperation op) {
  IRMapping mapping;
  Operation *clone = unwrap(op)->clone(mapping);
  unwrap(op)->walk([&](Block *block) {
    copyUses(&Operation::getBlockOperands, block, mapping);
    for (const Value argument : block->getArguments())
      copyUses(&Operation::getOpOperands, argument, mapping);
    for (Operation &nested : *block)
      for (const Value result : nested.getResults())
        copyUses(&Operation::getOpOperands, result, mapping);
  });
  return wrap(clone);
}
