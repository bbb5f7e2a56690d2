#include "Pass.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/CAPI/Support.h"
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
} // namespace

void mlirPassManagerAddCallbacks(MlirPassManager manager, MlirPassCallbacks callbacks) {
  unwrap(manager)->addInstrumentation(std::make_unique<CallbackInstrumentation>(callbacks));
}

void mlirRegisterPassFactory(MlirStringRef cName, MlirPass (*create)(MlirStringRef name)) {
  if (PassPipelineInfo::lookup(unwrap(cName)))
    return;
  const auto add = [create, name = unwrap(cName).str()](OpPassManager &manager, StringRef options,
                                                        auto onError) -> LogicalResult {
    std::unique_ptr<Pass> pass(unwrap(create(wrap(StringRef(name)))));
    if (!pass)
      return onError("'" + name + "' does not refer to a registered pass or pass pipeline");
    if (!options.trim().empty())
      return onError("pass '" + name + "' takes no options");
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
