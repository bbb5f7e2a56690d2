#include "Rewrite.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Rewrite.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace {
/// Owns the elements of the ranges among a native function's arguments.
class PDLArguments {
public:
  explicit PDLArguments(ArrayRef<PDLValue> arguments) {
    for (const PDLValue &argument : arguments) {
      MlirPDLValue &converted = values.emplace_back();
      converted.kind = static_cast<MlirPDLValueKind>(argument.getKind());
      converted.ptr = argument.getAsOpaquePointer();
      if (converted.ptr && converted.kind == MlirPDLValueTypeRange)
        copyRange(converted, argument.cast<TypeRange>());
      if (converted.ptr && converted.kind == MlirPDLValueValueRange)
        copyRange(converted, argument.cast<ValueRange>());
    }
  }

  ArrayRef<MlirPDLValue> get() const { return values; }

private:
  template <typename Range> void copyRange(MlirPDLValue &converted, Range range) {
    auto &elements = ranges.emplace_back(range.size() + 1);
    llvm::transform(range, elements.begin(), [](auto element) { return wrap(element).ptr; });
    converted.ptr = static_cast<const void *>(elements.data());
    converted.count = range.size();
  }

  SmallVector<MlirPDLValue, 8> values;
  SmallVector<std::vector<const void *>, 2> ranges;
};

class CallbackPattern : public RewritePattern {
public:
  using Callback = bool (*)(MlirOperation, void *);

  template <typename Root>
  CallbackPattern(Root root, unsigned benefit, bool mayRecurse, MLIRContext *context,
                  Callback callback, void *userData)
      : RewritePattern(root, benefit, context), callback(callback), userData(userData) {
    setHasBoundedRewriteRecursion(mayRecurse);
  }

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter & /*rewriter*/) const override {
    return success(callback(wrap(op), userData));
  }

private:
  Callback callback;
  void *userData;
};

class CallbackListener : public RewriterBase::Listener {
public:
  explicit CallbackListener(const MlirGreedyOptions &options) : options(options) {}

  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint /*previous*/) override {
    options.operationInserted(wrap(op));
  }
  void notifyOperationModified(Operation *op) override { options.operationModified(wrap(op)); }
  using Listener::notifyOperationReplaced;
  void notifyOperationReplaced(Operation *op, ValueRange replacement) override {
    auto values = llvm::map_to_vector<4>(replacement, [](Value value) { return wrap(value); });
    options.operationReplaced(wrap(op), values.data(), values.size());
  }

private:
  const MlirGreedyOptions &options;
};

struct RecoveringRewriter : PatternRewriter {
  using PatternRewriter::PatternRewriter;
  bool canRecoverFromRewriteFailure() const override { return true; }
};

struct Applicator {
  PatternApplicator patterns;
  RecoveringRewriter rewriter;
};
} // namespace

DEFINE_C_API_PTR_METHODS(MlirPatternApplicator, Applicator)

template <typename T, typename Handle> static T &deref(Handle handle) {
  return *static_cast<T *>(handle.ptr);
}

static void pushResult(PDLResultList &results, const MlirPDLValue &result) {
  SmallVector<Type> types;
  SmallVector<Value> values;
  switch (result.kind) {
  case MlirPDLValueAttribute:
    return results.push_back(unwrap(result.attribute));
  case MlirPDLValueOperation:
    return results.push_back(unwrap(result.op));
  case MlirPDLValueType:
    return results.push_back(unwrap(result.type));
  case MlirPDLValueTypeRange:
    return results.push_back(TypeRange(unwrapList(result.count, result.types, types)));
  case MlirPDLValueValue:
    return results.push_back(unwrap(result.value));
  case MlirPDLValueValueRange:
    return results.push_back(ValueRange(unwrapList(result.count, result.values, values)));
  }
}

static PDLRewriteFunction adapt(size_t numResults, MlirPDLFunction function, void *userData) {
  return [=](PatternRewriter &, PDLResultList &list, ArrayRef<PDLValue> arguments) {
    const PDLArguments converted(arguments);
    SmallVector<MlirPDLValue, 2> results(numResults);
    if (!function(converted.get().data(), arguments.size(), results.data(), userData))
      return failure();
    for (const MlirPDLValue &result : results)
      pushResult(list, result);
    return success();
  };
}

void mlirPDLPatternModuleRegisterConstraintFunction(MlirPDLPatternModule module, MlirStringRef name,
                                                    size_t numResults, MlirPDLFunction function,
                                                    void *userData) {
  deref<PDLPatternModule>(module).registerConstraintFunction(unwrap(name),
                                                             adapt(numResults, function, userData));
}

void mlirPDLPatternModuleRegisterRewriteFunction(MlirPDLPatternModule module, MlirStringRef name,
                                                 MlirPDLFunction function, void *userData) {
  deref<PDLPatternModule>(module).registerRewriteFunction(unwrap(name),
                                                          adapt(0, function, userData));
}

MlirRewritePatternSet mlirRewritePatternSetCreate(MlirContext context) {
  return {new RewritePatternSet(unwrap(context))};
}

void mlirRewritePatternSetDestroy(MlirRewritePatternSet set) {
  delete static_cast<RewritePatternSet *>(set.ptr);
}

void mlirRewritePatternSetAddPDL(MlirRewritePatternSet set, MlirPDLPatternModule module) {
  deref<RewritePatternSet>(set).add(std::move(deref<PDLPatternModule>(module)));
}

void mlirRewritePatternSetAdd(MlirRewritePatternSet set, MlirStringRef rootName, unsigned benefit,
                              bool mayRecurse, bool (*matchAndRewrite)(MlirOperation, void *),
                              void *userData) {
  auto &patterns = deref<RewritePatternSet>(set);
  const auto add = [&](auto root) {
    patterns.add<CallbackPattern>(root, benefit, mayRecurse, patterns.getContext(), matchAndRewrite,
                                  userData);
  };
  // The tag's type is protected in Pattern.
  struct AnyOp : Pattern {
    using Pattern::MatchAnyOpTypeTag;
  };
  if (rootName.length == 0)
    add(AnyOp::MatchAnyOpTypeTag());
  else
    add(unwrap(rootName));
}

static RewriterBase::Listener &listenerOf(MlirRewriterBase rewriter) {
  return *cast<RewriterBase::Listener>(unwrap(rewriter)->getListener());
}

void mlirRewriterBaseNotifyInserted(MlirRewriterBase rewriter, MlirOperation op) {
  listenerOf(rewriter).notifyOperationInserted(unwrap(op), {});
}

void mlirRewriterBaseNotifyModified(MlirRewriterBase rewriter, MlirOperation op) {
  listenerOf(rewriter).notifyOperationModified(unwrap(op));
}

void mlirRewriterBaseNotifyErased(MlirRewriterBase rewriter, MlirOperation op) {
  listenerOf(rewriter).notifyOperationErased(unwrap(op));
}

bool mlirApplyPatternsGreedilyWithOptions(MlirOperation op, MlirFrozenRewritePatternSet patterns,
                                          const MlirGreedyOptions *options) {
  CallbackListener listener(*options);
  GreedyRewriteConfig config;
  config.useTopDownTraversal = options->topDown;
  config.enableRegionSimplification =
      static_cast<GreedySimplifyRegionLevel>(options->regionSimplification);
  config.maxIterations = options->maxIterations;
  config.listener = &listener;
  return succeeded(
      applyPatternsAndFoldGreedily(unwrap(op), deref<FrozenRewritePatternSet>(patterns), config));
}

MlirPatternApplicator mlirPatternApplicatorCreate(MlirContext context,
                                                  MlirFrozenRewritePatternSet patterns) {
  auto *applicator = new Applicator{PatternApplicator(deref<FrozenRewritePatternSet>(patterns)),
                                    RecoveringRewriter(unwrap(context))};
  applicator->patterns.applyCostModel([](const Pattern &pattern) {
    return pattern.getDebugLabels().empty() ? pattern.getBenefit()
                                            : PatternBenefit::impossibleToMatch();
  });
  return wrap(applicator);
}

void mlirPatternApplicatorDestroy(MlirPatternApplicator applicator) { delete unwrap(applicator); }

bool mlirPatternApplicatorMatchAndRewrite(MlirPatternApplicator applicator, MlirOperation op) {
  return succeeded(
      unwrap(applicator)->patterns.matchAndRewrite(unwrap(op), unwrap(applicator)->rewriter));
}
