// The dialect `tune` and its tool. The .inc files are made from TuneOps.td and patterns.pdll.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/InliningUtils.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/TypeSwitch.h"

#include "TuneDialect.h.inc"
#define GET_TYPEDEF_CLASSES
#include "TuneTypes.h.inc"
#define GET_OP_CLASSES
#include "TuneOps.h.inc"

#include "TuneDialect.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "TuneTypes.cpp.inc"
#define GET_OP_CLASSES
#include "TuneOps.cpp.inc"

#include "TunePatterns.h.inc"

using namespace mlir;
using namespace tune;

LogicalResult JoinOp::verify() {
  unsigned sum = getFirst().getType().getLength() + getSecond().getType().getLength();
  if (getResult().getType().getLength() != sum)
    return emitOpError("must give a melody of ") << sum << " notes";
  return success();
}

OpFoldResult NotesOp::fold(FoldAdaptor) { return getPitchesAttr(); }

OpFoldResult ShiftOp::fold(FoldAdaptor adaptor) {
  if (getSteps() == 0)
    return getInput();
  auto input = dyn_cast_if_present<DenseI32ArrayAttr>(adaptor.getInput());
  if (!input)
    return {};
  SmallVector<int32_t> notes(input.asArrayRef());
  for (int32_t &note : notes)
    note += getSteps();
  return DenseI32ArrayAttr::get(getContext(), notes);
}

Operation *TuneDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type,
                                            Location loc) {
  return builder.create<NotesOp>(loc, type, cast<DenseI32ArrayAttr>(value));
}

void TuneDialect::getCanonicalizationPatterns(RewritePatternSet &patterns) const {
  populateGeneratedPDLLPatterns(patterns);
}

struct TuneInliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const override { return true; }
};

void TuneDialect::initialize() {
  addTypes<MelodyType>();
  addOperations<
#define GET_OP_LIST
#include "TuneOps.cpp.inc"
      >();
  addInterfaces<TuneInliner>();
}

struct LowerShift : OpConversionPattern<ShiftOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult matchAndRewrite(ShiftOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    Value input = adaptor.getInput();
    auto all = DenseElementsAttr::get(cast<ShapedType>(input.getType()), op.getStepsAttr());
    Value steps = rewriter.create<arith::ConstantOp>(op.getLoc(), all);
    rewriter.replaceOpWithNewOp<arith::AddIOp>(op, input, steps);
    return success();
  }
};

struct LowerTune : PassWrapper<LowerTune, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerTune)
  StringRef getArgument() const override { return "lower-tune"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    MLIRContext *ctx = &getContext();
    TypeConverter converter;
    converter.addConversion([](Type type) { return type; });
    converter.addConversion([&](MelodyType type) -> Type {
      return RankedTensorType::get({type.getLength()}, IntegerType::get(ctx, 32));
    });
    ConversionTarget target(*ctx);
    target.addLegalDialect<BuiltinDialect, arith::ArithDialect>();
    RewritePatternSet patterns(ctx);
    patterns.add<LowerShift>(converter, ctx);

    // What addStructuralConversions does for func.
    populateAnyFunctionOpInterfaceTypeConversionPattern(patterns, converter);
    populateCallOpTypeConversionPattern(patterns, converter);
    populateReturnOpTypeConversionPattern(patterns, converter);
    target.addDynamicallyLegalOp<func::FuncOp>(
        [&](func::FuncOp op) { return converter.isSignatureLegal(op.getFunctionType()); });
    target.addDynamicallyLegalOp<func::CallOp, func::ReturnOp>(
        [&](Operation *op) { return converter.isLegal(op); });

    if (failed(applyFullConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};

int main(int argc, char **argv) {
  DialectRegistry registry;
  registry.insert<TuneDialect, arith::ArithDialect, func::FuncDialect>();
  func::registerInlinerExtension(registry);
  registerTransformsPasses();
  PassRegistration<LowerTune>();
  return asMainReturnCode(MlirOptMain(argc, argv, "The tune compiler", registry));
}
