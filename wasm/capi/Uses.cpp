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

static void copyUsesInside(Region &region, const IRMapping &mapping) {
  region.walk([&](Block *block) {
    copyUses(&Operation::getBlockOperands, block, mapping);
    for (const Value argument : block->getArguments())
      copyUses(&Operation::getOpOperands, argument, mapping);
    for (Operation &nested : *block)
      for (const Value result : nested.getResults())
        copyUses(&Operation::getOpOperands, result, mapping);
  });
}

MlirOperation mlirOperationCloneWithUses(MlirOperation op) {
  IRMapping mapping;
  Operation *clone = unwrap(op)->clone(mapping);
  for (Region &region : unwrap(op)->getRegions())
    copyUsesInside(region, mapping);
  return wrap(clone);
}

static IRMapping seededMapping(const MlirCloneMapping &given) {
  IRMapping mapping;
  for (size_t i = 0; i < given.valuesLength; i += 2)
    mapping.map(unwrap(given.values[i]), unwrap(given.values[i + 1]));
  for (size_t i = 0; i < given.blocksLength; i += 2)
    mapping.map(unwrap(given.blocks[i]), unwrap(given.blocks[i + 1]));
  return mapping;
}

static void tellOfCopy(Operation *op, const IRMapping &mapping, const MlirCloneMapping &given) {
  given.copiedOperation(wrap(op), wrap(mapping.lookup(op)));
  for (const Value result : op->getResults())
    given.copiedValue(wrap(result), wrap(mapping.lookup(result)));
}

static void finishCopy(Region &region, const IRMapping &mapping, const MlirCloneMapping &given) {
  copyUsesInside(region, mapping);
  region.walk<WalkOrder::PreOrder>([&](Block *block) {
    given.copiedBlock(wrap(block), wrap(mapping.lookup(block)));
    for (const Value argument : block->getArguments())
      given.copiedValue(wrap(argument), wrap(mapping.lookup(argument)));
    for (Operation &op : *block)
      tellOfCopy(&op, mapping, given);
  });
}

MlirOperation mlirOperationCloneWithMapping(MlirOperation op, bool withRegions,
                                            const MlirCloneMapping *given) {
  IRMapping mapping = seededMapping(*given);
  Operation *clone =
      unwrap(op)->clone(mapping, Operation::CloneOptions::all().cloneRegions(withRegions));
  tellOfCopy(unwrap(op), mapping, *given);
  if (withRegions)
    for (Region &region : unwrap(op)->getRegions())
      finishCopy(region, mapping, *given);
  return wrap(clone);
}

void mlirRegionCloneWithMapping(MlirRegion source, MlirRegion destination,
                                const MlirCloneMapping *given) {
  IRMapping mapping = seededMapping(*given);
  unwrap(source)->cloneInto(unwrap(destination), mapping);
  finishCopy(*unwrap(source), mapping, *given);
}
