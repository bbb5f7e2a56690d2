// BufferizableOpInterface for defined ops.

#include "capi/DefinedOp.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Rewrite.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"

using namespace mlir;
using namespace mlir::bufferization;

namespace {
using defined::callbacks;

struct AnyBufferizable : Op<AnyBufferizable, BufferizableOpInterface::Trait> {
  using Op::Op;
  static bool classof(Operation *) { return true; }
  static StringRef getOperationName() { return "defined"; }

  void *data() { return defined::OpRecord::dataOf(getOperation()); }
  static int numberOf(OpOperand &operand) { return static_cast<int>(operand.getOperandNumber()); }

  bool bufferizesToMemoryRead(OpOperand &operand, const AnalysisState &) {
    return callbacks->accessesBuffer(data(), wrap(getOperation()), numberOf(operand), false);
  }
  bool bufferizesToMemoryWrite(OpOperand &operand, const AnalysisState &) {
    return callbacks->accessesBuffer(data(), wrap(getOperation()), numberOf(operand), true);
  }

  AliasingValueList getAliasingValues(OpOperand &operand, const AnalysisState &) {
    SmallVector<bool> aliases(getOperation()->getNumResults());
    callbacks->findAliases(data(), wrap(getOperation()), numberOf(operand), aliases.data());
    AliasingValueList list;
    for (auto [result, isAlias] : llvm::zip(getOperation()->getResults(), aliases))
      if (isAlias)
        list.addAlias({result, result.getType() == operand.get().getType()
                                   ? BufferRelation::Equivalent
                                   : BufferRelation::Unknown});
    return list;
  }

  LogicalResult bufferize(RewriterBase &rewriter, const BufferizationOptions &options) {
    Operation *op = getOperation();
    SmallVector<MlirValue> buffers;
    for (const Value operand : op->getOperands()) {
      const Value buffer = isa<TensorType>(operand.getType())
                               ? getBuffer(rewriter, operand, options).value_or(nullptr)
                               : operand;
      if (!buffer)
        return failure();
      buffers.push_back(wrap(buffer));
    }
    SmallVector<MlirValue> results(op->getNumResults());
    if (!callbacks->bufferize(data(), wrap(op), buffers.data(), results.data(), wrap(&rewriter)))
      return failure();
    replaceOpWithBufferizedValues(
        rewriter, op, llvm::map_to_vector(results, [](MlirValue value) { return unwrap(value); }));
    return success();
  }
};
} // namespace

const defined::Trait &defined::bufferizableTrait() {
  static constexpr Trait trait = {
      "BufferizableOpInterface", TypeID::get<BufferizableOpInterface::Trait>, nullptr, nullptr,
      [](mlir::detail::InterfaceMap &map) {
        map.insertModels<BufferizableOpInterface::Model<AnyBufferizable>>();
      }};
  return trait;
}
