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
  SmallVector<char, 32> properties;
  DictionaryAttr attributes;
  LocationAttr location;
};
} // namespace

DEFINE_C_API_PTR_METHODS(MlirOperationSnapshot, Snapshot)

static MutableArrayRef<char> propertiesOf(Operation *op) {
  return {op->getPropertiesStorage().as<char *>(),
          static_cast<size_t>(op->getPropertiesStorageSize())};
}

static Block *entryBlockOf(Region &region) { return region.empty() ? nullptr : &region.front(); }

MlirOperationSnapshot mlirOperationSnapshotCreate() { return wrap(new Snapshot); }

void mlirOperationSnapshotDestroy(MlirOperationSnapshot snapshot) { delete unwrap(snapshot); }

void mlirOperationSnapshotCapture(MlirOperationSnapshot snapshot, MlirOperation cOp) {
  Snapshot &saved = *unwrap(snapshot);
  Operation *op = unwrap(cOp);
  saved.operands.assign(op->operand_begin(), op->operand_end());
  saved.usesBefore.clear();
  for (const intptr_t position : llvm::seq(op->getNumOperands()))
    saved.usesBefore.push_back(mlirOperationGetUseBeforeOperand(cOp, position));
  saved.resultTypes.assign(op->result_type_begin(), op->result_type_end());
  saved.entryBlocks.clear();
  for (Region &region : op->getRegions())
    saved.entryBlocks.push_back(entryBlockOf(region));
  const ArrayRef<char> properties = propertiesOf(op);
  saved.properties.assign(properties.begin(), properties.end());
  saved.attributes = op->getRawDictionaryAttrs();
  saved.location = op->getLoc();
}

bool mlirOperationSnapshotHasSameOperands(MlirOperationSnapshot snapshot, MlirOperation op) {
  return llvm::equal(unwrap(snapshot)->operands, unwrap(op)->getOperands());
}

bool mlirOperationSnapshotHasSameRest(MlirOperationSnapshot snapshot, MlirOperation cOp) {
  const Snapshot &saved = *unwrap(snapshot);
  Operation *op = unwrap(cOp);
  return saved.attributes == op->getRawDictionaryAttrs() &&
         llvm::equal(saved.properties, propertiesOf(op)) &&
         llvm::equal(saved.resultTypes, op->getResultTypes()) &&
         llvm::equal(saved.entryBlocks, llvm::map_range(op->getRegions(), entryBlockOf));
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
