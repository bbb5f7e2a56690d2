#include "Pass.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"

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
