#include "Snapshot.h"

#include "Uses.h"
#include "mlir/CAPI/IR.h"

using namespace mlir;

namespace {
struct Snapshot {
  SmallVector<Value, 4> operands;
  SmallVector<MlirUse, 4> usesBefore;
  SmallVector<Type, 2> resultTypes;
  // The folder of `scf.if` exchanges its two bodies.
  SmallVector<Block *, 2> entryBlocks;
  // The properties of every bundled op are plain data: attributes, enums and segment sizes.
  SmallVector<uint64_t, 4> properties;
  DictionaryAttr attributes;
  LocationAttr location;
};
} // namespace

DEFINE_C_API_PTR_METHODS(MlirOperationSnapshot, Snapshot)

static MutableArrayRef<uint64_t> propertiesOf(Operation *op) {
  return {op->getPropertiesStorage().as<uint64_t *>(),
          op->getPropertiesStorageSize() / sizeof(uint64_t)};
}

static Block *entryBlockOf(Region &region) { return region.empty() ? nullptr : &region.front(); }

MlirOperationSnapshot mlirOperationSnapshotCreate() { return wrap(new Snapshot); }

void mlirOperationSnapshotDestroy(MlirOperationSnapshot snapshot) { delete unwrap(snapshot); }

// These run for each op that a driver visits, and their lists are short. The standard algorithms
// would call memmove and memcmp, and upstream's ranges ask for each element what they range over.
template <typename List, typename At> static void fill(List &list, size_t count, At at) {
  list.resize_for_overwrite(count);
  for (size_t i = 0; i < count; ++i)
    list[i] = at(i);
}

template <typename List, typename At> static bool holds(const List &list, size_t count, At at) {
  bool isSame = list.size() == count;
  for (size_t i = 0; isSame && i < count; ++i)
    isSame = list[i] == at(i);
  return isSame;
}

void mlirOperationSnapshotCapture(MlirOperationSnapshot snapshot, MlirOperation cOp) {
  Snapshot &saved = *unwrap(snapshot);
  Operation *op = unwrap(cOp);
  const MutableArrayRef<OpOperand> operands = op->getOpOperands();
  const ArrayRef<uint64_t> properties = propertiesOf(op);
  fill(saved.operands, operands.size(), [&](size_t i) { return operands[i].get(); });
  fill(saved.usesBefore, operands.size(),
       [&](size_t i) { return mlirOperationGetUseBeforeOperand(cOp, static_cast<intptr_t>(i)); });
  fill(saved.resultTypes, op->getNumResults(),
       [&](size_t i) { return op->getResult(i).getType(); });
  fill(saved.entryBlocks, op->getNumRegions(),
       [&](size_t i) { return entryBlockOf(op->getRegion(i)); });
  fill(saved.properties, properties.size(), [&](size_t i) { return properties[i]; });
  saved.attributes = op->getRawDictionaryAttrs();
  saved.location = op->getLoc();
}

bool mlirOperationSnapshotHasSameOperands(MlirOperationSnapshot snapshot, MlirOperation op) {
  const MutableArrayRef<OpOperand> operands = unwrap(op)->getOpOperands();
  return holds(unwrap(snapshot)->operands, operands.size(),
               [&](size_t i) { return operands[i].get(); });
}

bool mlirOperationSnapshotHasSameRest(MlirOperationSnapshot snapshot, MlirOperation cOp) {
  const Snapshot &saved = *unwrap(snapshot);
  Operation *op = unwrap(cOp);
  const ArrayRef<uint64_t> properties = propertiesOf(op);
  return saved.attributes == op->getRawDictionaryAttrs() &&
         holds(saved.properties, properties.size(), [&](size_t i) { return properties[i]; }) &&
         holds(saved.resultTypes, op->getNumResults(),
               [&](size_t i) { return op->getResult(i).getType(); }) &&
         holds(saved.entryBlocks, op->getNumRegions(),
               [&](size_t i) { return entryBlockOf(op->getRegion(i)); });
}

const MlirValue *mlirOperationSnapshotGetOperands(MlirOperationSnapshot snapshot, size_t *count) {
  static_assert(sizeof(Value) == sizeof(MlirValue));
  *count = unwrap(snapshot)->operands.size();
  return reinterpret_cast<const MlirValue *>(unwrap(snapshot)->operands.data());
}

static void swapBodies(Region &first, Region &second) {
  Region held;
  held.takeBody(first);
  first.takeBody(second);
  second.takeBody(held);
}

/// An operand can follow another of the same op in its value's list, and then waits for that one.
static void restoreOperands(const Snapshot &saved, MlirOperation op) {
  unwrap(op)->setOperands(saved.operands);
  SmallVector<bool> isSeen(saved.operands.size());
  for (const intptr_t position : llvm::seq(unwrap(op)->getNumOperands())) {
    SmallVector<intptr_t> waiting;
    for (MlirUse use = {op, position};
         use.owner.ptr == op.ptr && !std::exchange(isSeen[use.position], true);
         use = saved.usesBefore[use.position])
      waiting.push_back(use.position);
    for (const intptr_t next : llvm::reverse(waiting))
      mlirOperationSetOperandAfter(op, next, wrap(saved.operands[next]), saved.usesBefore[next]);
  }
}

void mlirOperationSnapshotSwap(MlirOperationSnapshot snapshot, MlirOperation cOp) {
  Snapshot &saved = *unwrap(snapshot);
  Operation *op = unwrap(cOp);
  Snapshot present;
  mlirOperationSnapshotCapture(wrap(&present), cOp);

  restoreOperands(saved, cOp);
  for (auto [result, type] : llvm::zip(op->getResults(), saved.resultTypes))
    result.setType(type);
  for (auto [region, entry] : llvm::zip(op->getRegions(), saved.entryBlocks))
    if (entry && entry->getParent() != &region)
      swapBodies(region, *entry->getParent());
  llvm::copy(saved.properties, propertiesOf(op).begin());
  op->setDiscardableAttrs(saved.attributes);
  op->setLoc(saved.location);
  saved = std::move(present);
}

void mlirOperationTakeContents(MlirOperation op, MlirOperation copy) {
  Snapshot state;
  mlirOperationSnapshotCapture(wrap(&state), copy);
  for (auto [region, source] : llvm::zip(unwrap(op)->getRegions(), unwrap(copy)->getRegions()))
    region.takeBody(source);
  mlirOperationSnapshotSwap(wrap(&state), op);
}
