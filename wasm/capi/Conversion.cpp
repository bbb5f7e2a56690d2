#include "ConverterCallbacks.h"
#include "Watching.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Rewrite.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/conversion_hooks.h"

using namespace mlir;

namespace {
struct CallbackConverter : TypeConverter {
  explicit CallbackConverter(MlirTypeConverterCallbacks given) : callbacks(given) {
    addConversion([this](Type type, SmallVectorImpl<Type> &results) {
      return callbacks.convertInto(type, results) ? std::optional(success()) : std::nullopt;
    });
    callbacks.addMaterializationsTo(*this);
  }

  ConverterCallbacks callbacks;
};

struct TargetInContext : ConversionTarget {
  explicit TargetInContext(MLIRContext *context) : ConversionTarget(*context), context(context) {}
  OperationName named(MlirStringRef name) const { return {unwrap(name), context}; }
  MLIRContext *context;
};

/// Upstream's patterns for calls, returns and branches cannot turn one value into several.
struct OneToManyConversion : ConversionPattern {
  OneToManyConversion(const TypeConverter &converter, StringRef name, MLIRContext *context)
      : ConversionPattern(converter, name, /*benefit=*/1, context) {}

  bool isSplit(Type type) const {
    SmallVector<Type> types;
    return succeeded(typeConverter->convertType(type, types)) && types.size() != 1;
  }

  LogicalResult unpack(ValueRange values, SmallVectorImpl<Value> &parts,
                       ConversionPatternRewriter &rewriter) const {
    for (const Value value : values) {
      Value present = rewriter.getRemappedValue(value);
      auto cast = present.getDefiningOp<UnrealizedConversionCastOp>();
      if (!isSplit(value.getType()))
        parts.push_back(present);
      else if (cast && cast->getNumResults() == 1 && cast->getNumOperands() != 1)
        llvm::append_range(parts, cast.getInputs());
      else
        return rewriter.notifyMatchFailure(
            value.getLoc(), "an operand has not been replaced with the values that it becomes");
    }
    return success();
  }

  LogicalResult convertCall(func::CallOp call, ValueRange operands,
                            ConversionPatternRewriter &rewriter) const {
    SmallVector<Type> types;
    SmallVector<size_t> ends;
    for (const Type type : call.getResultTypes()) {
      if (failed(typeConverter->convertType(type, types)))
        return failure();
      ends.push_back(types.size());
    }
    auto converted =
        rewriter.create<func::CallOp>(call.getLoc(), types, operands, call->getAttrs());
    auto parts = llvm::map_to_vector(converted.getResults(), [](Value part) { return wrap(part); });
    SmallVector<Value> packed;
    size_t start = 0;
    for (auto [result, end] : llvm::zip(call.getResults(), ends)) {
      packed.push_back(unwrap(end == start + 1
                                  ? parts[start]
                                  : mlirConversionRewriterPack({&rewriter}, wrap(Value(result)),
                                                               parts.data() + start, end - start)));
      start = end;
    }
    rewriter.replaceOp(call, packed);
    return success();
  }

  LogicalResult convertBranch(BranchOpInterface branch, ConversionPatternRewriter &rewriter) const {
    SmallVector<SmallVector<Value>> passed(branch->getNumSuccessors());
    for (auto [index, parts] : llvm::enumerate(passed))
      if (failed(
              unpack(branch.getSuccessorOperands(index).getForwardedOperands(), parts, rewriter)))
        return failure();
    rewriter.modifyOpInPlace(branch, [&] {
      for (auto [index, parts] : llvm::enumerate(passed))
        branch.getSuccessorOperands(index).getMutableForwardedOperands().assign(parts);
    });
    return success();
  }

  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> /*operands*/,
                                ConversionPatternRewriter &rewriter) const override {
    const auto splits = [this](Type type) { return isSplit(type); };
    if (llvm::none_of(op->getOperandTypes(), splits) && llvm::none_of(op->getResultTypes(), splits))
      return failure();
    if (auto branch = dyn_cast<BranchOpInterface>(op))
      return convertBranch(branch, rewriter);
    SmallVector<Value> parts;
    if (failed(unpack(op->getOperands(), parts, rewriter)))
      return failure();
    if (auto call = dyn_cast<func::CallOp>(op))
      return convertCall(call, parts, rewriter);
    rewriter.modifyOpInPlace(op, [&] { op->setOperands(parts); });
    return success();
  }
};
} // namespace

DEFINE_C_API_PTR_METHODS(MlirTypeConverter, CallbackConverter)
DEFINE_C_API_PTR_METHODS(MlirConversionTarget, TargetInContext)

MlirTypeConverter mlirTypeConverterCreate(MlirTypeConverterCallbacks callbacks) {
  return wrap(new CallbackConverter(callbacks));
}

void mlirTypeConverterDestroy(MlirTypeConverter converter) { delete unwrap(converter); }

// Patterns hold its address, and upstream offers no way to empty its caches.
void mlirTypeConverterReset(MlirTypeConverter converter) {
  const MlirTypeConverterCallbacks callbacks = unwrap(converter)->callbacks;
  std::destroy_at(unwrap(converter));
  new (converter.ptr) CallbackConverter(callbacks);
}

int mlirTypeConverterConvert(MlirTypeConverter converter, MlirType type, MlirType *converted) {
  SmallVector<Type, 2> types;
  if (failed(unwrap(converter)->convertType(unwrap(type), types)))
    return -1;
  if (types.size() == 1)
    *converted = wrap(types.front());
  return static_cast<int>(types.size());
}

MlirConversionTarget mlirConversionTargetCreate(MlirContext context) {
  return wrap(new TargetInContext(unwrap(context)));
}

void mlirConversionTargetDestroy(MlirConversionTarget target) { delete unwrap(target); }

void mlirConversionTargetAddRule(MlirConversionTarget target, MlirRuleScope scope,
                                 MlirStringRef name, bool isLegal) {
  using Action = ConversionTarget::LegalizationAction;
  const Action action = isLegal ? Action::Legal : Action::Illegal;
  if (scope == MlirRuleForOp)
    unwrap(target)->setOpAction(unwrap(target)->named(name), action);
  else
    unwrap(target)->setDialectAction(unwrap(name), action);
}

static ConversionTarget::DynamicLegalityCallbackFn adaptLegality(MlirLegalityCallback callback,
                                                                 void *userData) {
  if (!callback)
    return {};
  return [=](Operation *op) {
    const MlirLegality legality = callback(wrap(op), userData);
    return legality == MlirLegalityUnknown ? std::nullopt : std::optional(legality == MlirLegal);
  };
}

void mlirConversionTargetAddDynamicRule(MlirConversionTarget cTarget, MlirRuleScope scope,
                                        MlirStringRef name, MlirLegalityCallback callback,
                                        void *userData) {
  TargetInContext &target = *unwrap(cTarget);
  if (scope == MlirRuleForOp)
    target.addDynamicallyLegalOp(target.named(name), adaptLegality(callback, userData));
  else if (scope == MlirRuleForDialect)
    target.addDynamicallyLegalDialect(adaptLegality(callback, userData), unwrap(name));
  else
    target.markUnknownOpDynamicallyLegal(adaptLegality(callback, userData));
}

void mlirConversionTargetMarkRecursivelyLegal(MlirConversionTarget target, MlirStringRef name,
                                              MlirLegalityCallback callback, void *userData) {
  unwrap(target)->markOpRecursivelyLegal(unwrap(target)->named(name),
                                         adaptLegality(callback, userData));
}

void mlirConversionTargetAddTypeRule(MlirConversionTarget target, MlirStringRef name,
                                     MlirTypeConverter cConverter) {
  TypeConverter *converter = unwrap(cConverter);
  unwrap(target)->addDynamicallyLegalOp(unwrap(target)->named(name), [converter](Operation *op) {
    if (auto type = cast_if_present<FunctionType>(unwrap(mlirOperationGetFunctionType(wrap(op)))))
      return converter->isSignatureLegal(type) && converter->isLegal(&op->getRegion(0));
    if (isa<BranchOpInterface>(op))
      return isLegalForBranchOpInterfaceTypeConversionPattern(op, *converter);
    return converter->isLegal(op);
  });
}

void mlirConversionTargetAddSCFTypeRules(MlirConversionTarget target, MlirTypeConverter converter) {
  scf::populateSCFStructuralTypeConversionTarget(*unwrap(converter), *unwrap(target));
}

MlirLegality mlirConversionTargetGetLegality(MlirConversionTarget target, MlirOperation op,
                                             bool *isRecursive) {
  const ConversionTarget *upstream = unwrap(target);
  return mlirNativeTargetGetLegality({upstream}, op, isRecursive);
}

bool mlirOperationNameIsFunction(MlirContext context, MlirStringRef name) {
  auto info = RegisteredOperationName::lookup(unwrap(name), unwrap(context));
  return info && info->hasInterface<FunctionOpInterface>();
}

MlirType mlirOperationGetFunctionType(MlirOperation op) {
  auto function = dyn_cast<FunctionOpInterface>(unwrap(op));
  return wrap(Type(function ? dyn_cast<FunctionType>(function.getFunctionType()) : nullptr));
}

bool mlirOperationHasStructuralPattern(MlirOperation op) {
  return isa<FunctionOpInterface, BranchOpInterface, func::CallOp, scf::ForOp, scf::IfOp,
             scf::WhileOp>(unwrap(op));
}

void mlirRewritePatternSetAddStructural(MlirRewritePatternSet set, MlirTypeConverter cConverter) {
  auto &patterns = *static_cast<RewritePatternSet *>(set.ptr);
  TypeConverter &converter = *unwrap(cConverter);
  const size_t earlier = patterns.getNativePatterns().size();
  for (const char *name : {"func.call", "func.return", "cf.br", "cf.cond_br", "cf.switch"})
    patterns.add<OneToManyConversion>(converter, name, patterns.getContext());
  populateAnyFunctionOpInterfaceTypeConversionPattern(patterns, converter);
  populateCallOpTypeConversionPattern(patterns, converter);
  populateReturnOpTypeConversionPattern(patterns, converter);
  populateBranchOpInterfaceTypeConversionPattern(patterns, converter);
  scf::populateSCFStructuralTypeConversions(converter, patterns);
  for (auto &pattern : llvm::drop_begin(patterns.getNativePatterns(), earlier))
    pattern->addDebugLabels(StringRef("structural"));
}

bool mlirApplyConversion(MlirConversionMode mode, MlirOperation op, MlirConversionTarget target,
                         MlirFrozenRewritePatternSet cPatterns) {
  const auto &patterns = *static_cast<FrozenRewritePatternSet *>(cPatterns.ptr);
  if (mode == MlirConversionPartial)
    return succeeded(applyPartialConversion(unwrap(op), *unwrap(target), patterns));
  if (mode == MlirConversionFull)
    return succeeded(applyFullConversion(unwrap(op), *unwrap(target), patterns));
  return succeeded(applyAnalysisConversion(unwrap(op), *unwrap(target), patterns));
}

static ConversionPatternRewriter &converting(MlirRewriterBase rewriter) {
  return *static_cast<ConversionPatternRewriter *>(rewriter.ptr);
}

void mlirConversionRewriterSetTypeConverter(MlirRewriterBase rewriter,
                                            MlirTypeConverter converter) {
  PDLConversionConfig(unwrap(converter)).notifyRewriteBegin(converting(rewriter));
}

MlirValue mlirConversionRewriterRemap(MlirRewriterBase rewriter, MlirValue value) {
  return wrap(converting(rewriter).getRemappedValue(unwrap(value)));
}

static Block::iterator pointIn(MlirBlock block, MlirOperation before) {
  return before.ptr ? unwrap(before)->getIterator() : unwrap(block)->end();
}

void mlirConversionRewriterLogOperation(MlirRewriterBase rewriter, MlirOperation op, MlirBlock from,
                                        MlirOperation wasBefore) {
  OpBuilder::InsertPoint previous;
  if (from.ptr)
    previous = {unwrap(from), pointIn(from, wasBefore)};
  converting(rewriter).getListener()->notifyOperationInserted(unwrap(op), previous);
}

void mlirConversionRewriterLogBlock(MlirRewriterBase rewriter, MlirBlock block, MlirRegion from,
                                    MlirBlock wasBefore) {
  Region::iterator previous;
  if (from.ptr)
    previous = wasBefore.ptr ? unwrap(wasBefore)->getIterator() : unwrap(from)->end();
  converting(rewriter).getListener()->notifyBlockInserted(unwrap(block), unwrap(from), previous);
}

bool mlirConversionRewriterConvertRegionTypes(MlirRewriterBase rewriter, MlirRegion region,
                                              MlirTypeConverter converter) {
  return succeeded(converting(rewriter).convertRegionTypes(unwrap(region), *unwrap(converter)));
}

MlirBlock mlirConversionRewriterConvertSignature(MlirRewriterBase rewriter, MlirBlock block,
                                                 const int32_t *sizes, const MlirType *types,
                                                 size_t numTypes, const MlirValue *values,
                                                 MlirTypeConverter converter) {
  SmallVector<Type> storage;
  ArrayRef<Type> rest = unwrapList(numTypes, types, storage);
  const unsigned numArguments = unwrap(block)->getNumArguments();
  TypeConverter::SignatureConversion signature(numArguments);
  for (const unsigned i : llvm::seq(numArguments)) {
    if (sizes[i] < 0) {
      signature.remapInput(i, unwrap(*values++));
    } else if (sizes[i] > 0) {
      signature.addInputs(i, rest.take_front(sizes[i]));
      rest = rest.drop_front(sizes[i]);
    }
  }
  if (!rest.empty())
    signature.addInputs(rest);
  return wrap(
      converting(rewriter).applySignatureConversion(unwrap(block), signature, unwrap(converter)));
}

void mlirConversionRewriterInlineBlock(MlirRewriterBase rewriter, MlirBlock source, MlirBlock block,
                                       MlirOperation before, const MlirValue *values) {
  SmallVector<Value> storage;
  converting(rewriter).inlineBlockBefore(
      unwrap(source), unwrap(block), pointIn(block, before),
      unwrapList(unwrap(source)->getNumArguments(), values, storage));
}
