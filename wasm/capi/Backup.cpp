#include "Backup.h"

#include "mlir/CAPI/IR.h"

using namespace mlir;

namespace {
/// The address that a value, a block or a use had. It only tells them apart, and is never followed.
using Identity = const void *;

struct SavedOperation {
  OperationName name;
  Location location;
  DictionaryAttr attributes;
  unsigned numResults;
  unsigned numOperands;
  unsigned numSuccessors;
  unsigned numRegions;
  unsigned numPropertyWords;
};

struct SavedBlock {
  Identity self;
  unsigned numArguments;
};

struct SavedValue {
  Identity self;
  Type type;
};

struct SavedUse {
  Identity self;
  Identity used;
  Identity next;
};

/// Each list is in the order of the text, and is read back in that order.
struct Backup {
  std::vector<SavedOperation> operations;
  std::vector<SavedBlock> blocks;
  std::vector<SavedValue> values;
  std::vector<Location> argumentLocations;
  std::vector<SavedUse> operands;
  std::vector<SavedUse> successors;
  // The properties of every op are plain data: attributes, enums and segment sizes.
  std::vector<uint64_t> properties;
  /// How many blocks each region has, and how many ops each block.
  std::vector<unsigned> lengths;

  void clear() {
    const auto clearAll = [](auto &...lists) { (lists.clear(), ...); };
    clearAll(operations, blocks, values, argumentLocations, operands, successors, properties,
             lengths);
  }

  template <typename Parts> void saveAll(Parts &parts) {
    const size_t position = lengths.size();
    lengths.push_back(0);
    for (auto &part : parts) {
      ++lengths[position];
      save(part);
    }
  }

  void save(Block &block) {
    blocks.push_back({&block, block.getNumArguments()});
    for (const BlockArgument argument : block.getArguments()) {
      values.push_back({argument.getAsOpaquePointer(), argument.getType()});
      argumentLocations.push_back(argument.getLoc());
    }
    saveAll(block);
  }

  void save(Operation &op) {
    const unsigned numWords = op.getPropertiesStorageSize() / sizeof(uint64_t);
    operations.push_back({op.getName(), op.getLoc(), op.getRawDictionaryAttrs(), op.getNumResults(),
                          op.getNumOperands(), op.getNumSuccessors(), op.getNumRegions(),
                          numWords});
    for (const uint64_t word : ArrayRef(op.getPropertiesStorage().as<uint64_t *>(), numWords))
      properties.push_back(word);
    for (const unsigned number : llvm::seq(op.getNumResults()))
      values.push_back({op.getResult(number).getAsOpaquePointer(), op.getResult(number).getType()});
    for (OpOperand &use : op.getOpOperands())
      operands.push_back(
          {&use, use.get().getAsOpaquePointer(), use.getNextOperandUsingThisValue()});
    for (BlockOperand &use : op.getBlockOperands())
      successors.push_back({&use, use.get(), use.getNextOperandUsingThisValue()});
    for (Region &region : op.getRegions())
      saveAll(region);
  }
};

class BackupReader {
public:
  explicit BackupReader(const Backup &backup)
      : backup(backup), operations(backup.operations), blocks(backup.blocks), values(backup.values),
        argumentLocations(backup.argumentLocations), properties(backup.properties),
        lengths(backup.lengths) {
    const Location any = operations.front().location;
    standIn.addArgument(NoneType::get(any.getContext()), any);
  }

  Operation *read() {
    Operation *root = readOperation();
    connect(backup.operands, operands, Value::getFromOpaquePointer);
    connect(backup.successors, successors,
            [](Identity block) { return static_cast<Block *>(const_cast<void *>(block)); });
    return root;
  }

private:
  template <typename T> static ArrayRef<T> take(ArrayRef<T> &list, size_t count = 1) {
    return std::exchange(list, list.drop_front(count)).take_front(count);
  }

  Block *readBlock() {
    const SavedBlock saved = take(blocks).front();
    auto *block = new Block;
    copies[saved.self] = block;
    for (const SavedValue &argument : take(values, saved.numArguments))
      copies[argument.self] =
          block->addArgument(argument.type, take(argumentLocations).front()).getAsOpaquePointer();
    for (unsigned left = take(lengths).front(); left > 0; --left)
      block->push_back(readOperation());
    return block;
  }

  Operation *readOperation() {
    const SavedOperation saved = take(operations).front();
    const ArrayRef<SavedValue> results = take(values, saved.numResults);
    Operation *op = Operation::create(
        saved.location, saved.name,
        llvm::map_to_vector(results, [](const SavedValue &result) { return result.type; }),
        SmallVector<Value>(saved.numOperands, standIn.getArgument(0)), saved.attributes,
        const_cast<uint64_t *>(take(properties, saved.numPropertyWords).data()),
        SmallVector<Block *>(saved.numSuccessors, &standIn), saved.numRegions);
    for (const auto [result, copy] : llvm::zip(results, op->getResults()))
      copies[result.self] = copy.getAsOpaquePointer();
    llvm::append_range(operands, llvm::make_pointer_range(op->getOpOperands()));
    llvm::append_range(successors, llvm::make_pointer_range(op->getBlockOperands()));
    for (Region &region : op->getRegions())
      for (unsigned left = take(lengths).front(); left > 0; --left)
        region.push_back(readBlock());
    return op;
  }

  /// A use goes to the front of its list, so it is set after the one that followed it.
  template <typename Use, typename Cast>
  void connect(ArrayRef<SavedUse> saved, const std::vector<Use *> &uses, Cast asUsed) {
    DenseMap<Identity, size_t> unset;
    for (const auto [position, use] : llvm::enumerate(saved))
      unset[use.self] = position;
    SmallVector<size_t> waiting;
    for (const SavedUse &first : saved) {
      for (auto it = unset.find(first.self); it != unset.end();
           it = unset.find(saved[waiting.back()].next)) {
        waiting.push_back(it->second);
        unset.erase(it);
      }
      for (; !waiting.empty(); waiting.pop_back()) {
        const Identity used = saved[waiting.back()].used;
        const Identity copy = copies.lookup(used);
        uses[waiting.back()]->set(asUsed(copy ? copy : used));
      }
    }
  }

  const Backup &backup;
  ArrayRef<SavedOperation> operations;
  ArrayRef<SavedBlock> blocks;
  ArrayRef<SavedValue> values;
  ArrayRef<Location> argumentLocations;
  ArrayRef<uint64_t> properties;
  ArrayRef<unsigned> lengths;

  /// What every new op uses until all values and blocks are there.
  Block standIn;
  DenseMap<Identity, Identity> copies;
  std::vector<OpOperand *> operands;
  std::vector<BlockOperand *> successors;
};
} // namespace

DEFINE_C_API_PTR_METHODS(MlirBackup, Backup)

MlirBackup mlirBackupCreate() { return wrap(new Backup); }

void mlirBackupDestroy(MlirBackup backup) { delete unwrap(backup); }

void mlirBackupCapture(MlirBackup backup, MlirOperation op) {
  unwrap(backup)->clear();
  unwrap(backup)->save(*unwrap(op));
}

MlirOperation mlirBackupMakeClone(MlirBackup backup) {
  return wrap(BackupReader(*unwrap(backup)).read());
}
