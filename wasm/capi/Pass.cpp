#include "Pass.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/Builders.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace {
class CallbackInstrumentation : public PassInstrumentation {
public:
  explicit CallbackInstrumentation(MlirPassCallbacks callbacks) : callbacks(callbacks) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    callbacks.beforePass(wrap(pass->getArgument()), wrap(op));
  }
  void runAfterPass(Pass *pass, Operation *op) override {
    callbacks.afterPass(wrap(pass->getArgument()), wrap(op), true);
  }
  void runAfterPassFailed(Pass *pass, Operation *op) override {
    callbacks.afterPass(wrap(pass->getArgument()), wrap(op), false);
  }

private:
  MlirPassCallbacks callbacks;
};

class FunctionPass : public Pass {
public:
  FunctionPass(StringAttr name, DictionaryAttr defaults, MlirPassFunction function)
      : Pass(TypeID::getFromOpaquePointer(name.getAsOpaquePointer())), name(name),
        defaults(defaults), function(function) {
    for (const NamedAttribute option : defaults)
      declare(option.getName(), option.getValue());
  }

  StringRef getName() const override { return name; }
  StringRef getArgument() const override { return name; }

  LogicalResult initializeOptions(StringRef text,
                                  function_ref<LogicalResult(const Twine &)> onError) override {
    if (defaults.empty() && !text.trim().empty())
      return onError("pass '" + getName() + "' takes no options");
    return Pass::initializeOptions(text, [&](const Twine &problem) {
      std::string message = StringRef(problem.str()).rtrim().str();
      // It is empty for a bad value, which upstream explains on standard error.
      if (!message.empty())
        for (auto [index, option] : llvm::enumerate(defaults))
          message += (index == 0 ? "; it has " : ", ") + option.getName().str();
      return onError(message);
    });
  }

protected:
  bool canScheduleOn(RegisteredOperationName /*name*/) const override { return true; }

  std::unique_ptr<Pass> clonePass() const override {
    return std::make_unique<FunctionPass>(name, defaults, function);
  }

  void runOnOperation() override {
    Builder builder(name.getContext());
    NamedAttrList values;
    for (auto [option, read] : llvm::zip(defaults, readers))
      values.append(option.getName(), read(builder));
    if (!function(wrap(getOperation()), wrap(getName()), wrap(builder.getDictionaryAttr(values))))
      signalPassFailure();
  }

private:
  template <typename Kind, typename Initial, typename Read>
  void add(StringRef key, const Initial &initial, Read read) {
    readers.emplace_back([option = std::make_unique<Kind>(*this, key, initial), read](Builder &b) {
      return Attribute(read(b, *option));
    });
  }

  void declare(StringRef key, Attribute initial) {
    using llvm::cl::init;
    using llvm::cl::list_init;
    if (auto flag = dyn_cast<BoolAttr>(initial)) {
      add<Option<bool>>(key, init(flag.getValue()), std::mem_fn(&Builder::getBoolAttr));
    } else if (auto integer = dyn_cast<IntegerAttr>(initial)) {
      add<Option<int>>(key, init(static_cast<int>(integer.getInt())),
                       std::mem_fn(&Builder::getI32IntegerAttr));
    } else if (auto real = dyn_cast<FloatAttr>(initial)) {
      add<Option<double>>(key, init(real.getValueAsDouble()),
                          std::mem_fn(&Builder::getF64FloatAttr));
    } else if (auto text = dyn_cast<StringAttr>(initial)) {
      add<Option<std::string>>(key, init(text.str()), [](Builder &b, auto &all) {
        return b.getStringAttr(all.getValue());
      });
    } else if (auto integers = dyn_cast<DenseI32ArrayAttr>(initial)) {
      add<ListOption<int>>(key, list_init(integers.asArrayRef()),
                           [](Builder &b, auto &list) { return b.getDenseI32ArrayAttr(*list); });
    } else {
      const auto texts = llvm::map_to_vector(
          cast<ArrayAttr>(initial), [](Attribute each) { return cast<StringAttr>(each).str(); });
      add<ListOption<std::string>>(key, list_init<std::string>(texts), [](Builder &b, auto &list) {
        return b.getStrArrayAttr(SmallVector<StringRef>(list.begin(), list.end()));
      });
    }
  }

  StringAttr name;
  DictionaryAttr defaults;
  MlirPassFunction function;
  /// One for each entry of `defaults`. It owns the option.
  std::vector<llvm::unique_function<Attribute(Builder &)>> readers;
};
} // namespace

MlirPass mlirCreateFunctionPass(MlirIdentifier name, MlirAttribute defaults, MlirPassFunction run) {
  Pass *pass = new FunctionPass(unwrap(name), cast<DictionaryAttr>(unwrap(defaults)), run);
  return wrap(pass);
}

void mlirPassManagerAddCallbacks(MlirPassManager manager, MlirPassCallbacks callbacks) {
  unwrap(manager)->addInstrumentation(std::make_unique<CallbackInstrumentation>(callbacks));
}

void mlirRegisterPassFactory(MlirStringRef cName, MlirPass (*create)(MlirStringRef name)) {
  if (PassPipelineInfo::lookup(unwrap(cName)))
    return;
  const auto add = [create, name = unwrap(cName).str()](OpPassManager &manager, StringRef options,
                                                        auto onError) -> LogicalResult {
    std::unique_ptr<Pass> pass(unwrap(create(wrap(StringRef(name)))));
    if (const PassInfo *hidden = pass ? nullptr : PassInfo::lookup(name))
      return hidden->addToPipeline(manager, options, onError);
    if (!pass)
      return onError("'" + name + "' does not refer to a registered pass or pass pipeline");
    if (failed(pass->initializeOptions(options, onError)))
      return failure();
    manager.addPass(std::move(pass));
    return success();
  };
  registerPassPipeline(unwrap(cName), "", add, [](auto) {});
}

bool mlirPassIsRegistered(MlirStringRef name) { return PassInfo::lookup(unwrap(name)) != nullptr; }

void mlirContextAllowLoadingInPass(MlirContext context, bool allow) {
  if (allow)
    unwrap(context)->exitMultiThreadedExecution();
  else
    unwrap(context)->enterMultiThreadedExecution();
}
