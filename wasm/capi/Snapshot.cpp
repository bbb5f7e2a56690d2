#include "Snapshot.h"

#include "mlir/CAPI/IR.h"

using namespace mlir;

namespace {
struct Snapshot {
  SmallVector<Value, 4> operands;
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

void mlirOperationSnapshotSwap(MlirOperationSnapshot snapshot, MlirOperation cOp) {
  Snapshot &saved = *unwrap(snapshot);
  Operation *op = unwrap(cOp);
  Snapshot present;
  mlirOperationSnapshotCapture(wrap(&present), cOp);

  if (saved.operands != present.operands)
    op->setOperands(saved.operands);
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
