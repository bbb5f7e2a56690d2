#include "Watching.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

namespace {
/// FNV-1a by words. `llvm::hash_combine` is too slow to run on a whole function for each step.
class Fingerprint {
public:
  void add(const void *pointer) { mix(reinterpret_cast<uintptr_t>(pointer)); }

  void add(Value value) {
    add(value.getAsOpaquePointer());
    add(value ? value.getType().getAsOpaquePointer() : nullptr);
  }

  void addArgumentsOf(Block &block) {
    for (const BlockArgument argument : block.getArguments())
      add(argument);
  }

  void addPropertiesOf(Operation &op) {
    const auto *words = op.getPropertiesStorage().as<const uint32_t *>();
    for (size_t i = 0; i < op.getPropertiesStorageSize() / sizeof *words; ++i)
      mix(words[i]);
  }

  uint32_t get() const { return hash >> 32U; }

private:
  void mix(uint32_t word) { hash = (hash ^ word) * 0x9E3779B97F4A7C15U; }

  uint64_t hash = 0xCBF29CE484222325U;
};
} // namespace

static const Pattern &unwrap(MlirNativePattern pattern) {
  return *static_cast<const Pattern *>(pattern.ptr);
}

static const ConversionTarget &unwrap(MlirNativeTarget target) {
  return *static_cast<const ConversionTarget *>(target.ptr);
}

MlirStringRef mlirNativePatternGetName(MlirNativePattern pattern) {
  return wrap(unwrap(pattern).getDebugName());
}

int mlirNativePatternGetBenefit(MlirNativePattern pattern) {
  return unwrap(pattern).getBenefit().getBenefit();
}

MlirIdentifier mlirNativePatternGetRoot(MlirNativePattern pattern) {
  const auto root = unwrap(pattern).getRootKind();
  return root ? wrap(root->getIdentifier()) : MlirIdentifier{nullptr};
}

MlirTargetAction mlirNativeTargetGetAction(MlirNativeTarget target, MlirIdentifier opName) {
  const StringAttr name = unwrap(opName);
  const auto action = unwrap(target).getOpAction(OperationName(name, name.getContext()));
  return action ? static_cast<MlirTargetAction>(*action) : MlirTargetActionNone;
}

MlirLegality mlirNativeTargetGetLegality(MlirNativeTarget target, MlirOperation op,
                                         bool *isRecursive) {
  const auto details = unwrap(target).isLegal(unwrap(op));
  *isRecursive = details && details->isRecursivelyLegal;
  if (details)
    return MlirLegal;
  return unwrap(target).isIllegal(unwrap(op)) ? MlirIllegal : MlirLegalityUnknown;
}

uint32_t mlirOperationGetFingerprint(MlirOperation cOp) {
  Operation &op = *unwrap(cOp);
  Fingerprint fingerprint;
  fingerprint.add(op.getRawDictionaryAttrs().getAsOpaquePointer());
  fingerprint.addPropertiesOf(op);
  for (const OpOperand &operand : op.getOpOperands())
    fingerprint.add(operand.get());
  for (const OpResult result : op.getResults())
    fingerprint.add(result);
  for (const BlockOperand &successor : op.getBlockOperands())
    fingerprint.add(successor.get());
  for (Region &region : op.getRegions()) {
    Block *entry = region.empty() ? nullptr : &region.front();
    fingerprint.add(entry);
    if (entry)
      fingerprint.addArgumentsOf(*entry);
    if (entry && !entry->empty())
      fingerprint.add(entry->back().getName().getAsOpaquePointer());
  }
  return fingerprint.get();
}

uint32_t mlirBlockGetFingerprint(MlirBlock block) {
  Fingerprint fingerprint;
  fingerprint.add(unwrap(block)->getNextNode());
  fingerprint.addArgumentsOf(*unwrap(block));
  return fingerprint.get();
}

bool mlirOperationVerifyRegionInvariants(MlirOperation cOp) {
  Operation *op = unwrap(cOp);
  for (Region &region : op->getRegions()) {
    if (region.hasOneBlock() && op->mightHaveTrait<OpTrait::NoTerminator>())
      continue;
    for (Block &block : region)
      if (!block.mightHaveTerminator())
        return false;
  }
  return succeeded(op->getName().verifyRegionInvariants(op));
}
