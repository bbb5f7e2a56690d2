#include "capi/Running.h"

#include "mlir/CAPI/IR.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace {
struct ScalarVisitor {
  MlirScalarCallback callback;
  void *userData;

  bool visit(const APInt &value, Type type) const {
    if (value.getBitWidth() > 128)
      return false;
    const APInt wide = value.zext(128);
    const MlirScalarBits high = wide.extractBitsAsZExtValue(64, 64);
    callback((high << 64U) | wide.extractBitsAsZExtValue(64, 0), wrap(type), userData);
    return true;
  }

  /// Upstream's accessors would make an attribute of each element.
  bool visitBytes(ArrayRef<char> bytes, Type element) const {
    if (auto complex = dyn_cast<ComplexType>(element))
      element = complex.getElementType();
    const unsigned width = mlirScalarTypeGetWidth(wrap(element));
    const size_t size = llvm::divideCeil(width, 8);
    if (width == 0 || width > 128)
      return false;
    for (; bytes.size() >= size; bytes = bytes.drop_front(size)) {
      MlirScalarBits bits = 0;
      std::memcpy(&bits, bytes.data(), size);
      callback(bits, wrap(element), userData);
    }
    return true;
  }

  bool visit(Attribute attribute) const {
    if (auto integer = dyn_cast<IntegerAttr>(attribute))
      return visit(integer.getValue(), integer.getType());
    if (auto number = dyn_cast<FloatAttr>(attribute))
      return visit(number.getValue().bitcastToAPInt(), number.getType());
    if (auto string = dyn_cast<StringAttr>(attribute))
      return visitBytes({string.data(), string.size()}, IntegerType::get(string.getContext(), 8));
    auto visitOne = [this](Attribute part) { return visit(part); };
    if (auto array = dyn_cast<ArrayAttr>(attribute))
      return llvm::all_of(array, visitOne);
    if (auto array = dyn_cast<DenseArrayAttr>(attribute))
      return visitBytes(array.getRawData(), array.getElementType());
    if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute)) {
      const AsmResourceBlob *blob = resource.getRawHandle().getBlob();
      return blob && visitBytes(blob->getData(), resource.getElementType());
    }
    auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute);
    if (dense && !dense.getElementType().isInteger(1))
      return visitBytes(dense.getRawData(), dense.getElementType());
    if (dense && dense.isSplat())
      return visit(dense.getSplatValue<Attribute>());
    auto elements = dyn_cast<ElementsAttr>(attribute);
    auto values = elements ? elements.tryGetValues<Attribute>() : std::nullopt;
    return values && llvm::all_of(*values, visitOne);
  }
};
} // namespace

bool mlirAttributeForEachScalar(MlirAttribute attribute, MlirScalarCallback callback,
                                void *userData) {
  return ScalarVisitor{callback, userData}.visit(unwrap(attribute));
}

unsigned mlirLLVMOpGetOverflowFlags(MlirOperation op) {
  auto flagged = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(unwrap(op));
  return flagged ? static_cast<unsigned>(flagged.getOverflowFlags()) : 0;
}

unsigned mlirLLVMOpGetFastmathFlags(MlirOperation op) {
  auto flagged = dyn_cast<LLVM::FastmathFlagsInterface>(unwrap(op));
  const auto flags = flagged ? flagged.getFastmathAttr() : nullptr;
  return flags ? static_cast<unsigned>(flags.getValue()) : 0;
}

MlirAttribute mlirLinalgOpGetIndexingMaps(MlirOperation op) {
  auto structured = dyn_cast<linalg::LinalgOp>(unwrap(op));
  return wrap(structured ? structured.getIndexingMaps() : Attribute());
}

bool mlirLinalgOpHasReduction(MlirOperation op) {
  auto structured = dyn_cast<linalg::LinalgOp>(unwrap(op));
  return structured && structured.getNumReductionLoops() > 0;
}

bool mlirModuleSpecifiesLayoutOf(MlirOperation module, MlirType type) {
  const DataLayoutSpecInterface spec = cast<ModuleOp>(unwrap(module)).getDataLayoutSpec();
  return spec && llvm::any_of(spec.getEntries(), [type](DataLayoutEntryInterface entry) {
           return dyn_cast_if_present<Type>(entry.getKey()) == unwrap(type);
         });
}

bool mlirModuleIsBigEndian(MlirOperation module) {
  auto order = dyn_cast_if_present<StringAttr>(DataLayout::closest(unwrap(module)).getEndianness());
  return order && order.getValue() == "big";
}

static void decompose(RewriterBase &rewriter, Operation *op) {
  rewriter.setInsertionPoint(op);
  if (auto pack = dyn_cast<tensor::PackOp>(op)) {
    (void)linalg::lowerPack(rewriter, pack);
  } else if (auto unpack = dyn_cast<tensor::UnPackOp>(op)) {
    (void)linalg::lowerUnPack(rewriter, unpack);
  } else if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op)) {
    if (!softmax.hasPureTensorSemantics())
      return;
    const FailureOr<SmallVector<Value>> parts = softmax.decomposeOperation(rewriter);
    if (succeeded(parts))
      rewriter.replaceOp(op, *parts); // NOLINT(bugprone-unchecked-optional-access)
  }
}

void mlirModuleDecomposeOps(MlirOperation cModule) {
  Operation *module = unwrap(cModule);
  MLIRContext *context = module->getContext();
  SmallVector<Operation *> byHand;
  bool needsPatterns = false;
  module->walk([&](Operation *op) {
    if (isa<tensor::PackOp, tensor::UnPackOp, linalg::SoftmaxOp>(op))
      byHand.push_back(op);
    auto gather = dyn_cast<vector::GatherOp>(op);
    needsPatterns |=
        isa<tensor::ConcatOp, vector::ScanOp>(op) ||
        (gather && (gather.getVectorType().getRank() > 1 || isa<TensorType>(gather.getBaseType())));
  });
  if (byHand.empty() && !needsPatterns)
    return;

  context->loadDialect<affine::AffineDialect, arith::ArithDialect, linalg::LinalgDialect,
                       scf::SCFDialect, tensor::TensorDialect>();
  IRRewriter rewriter(context);
  for (Operation *op : byHand)
    decompose(rewriter, op);
  if (!needsPatterns)
    return;
  RewritePatternSet patterns(context);
  tensor::populateDecomposeTensorConcatPatterns(patterns);
  vector::populateVectorScanLoweringPatterns(patterns);
  vector::populateVectorGatherLoweringPatterns(patterns);
  (void)applyPatternsAndFoldGreedily(module, std::move(patterns));
}
