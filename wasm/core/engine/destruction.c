// Upstream's destructors call these, so that no table keeps what is freed.

#include "core/boundary/handles.h"
#include "core/ir/navigation.h"
#include "core/ir/origins.h"
#include "core/ir/validity.h"
#include "core/trace/trace.h"
#include "llvm/hooks.h"

void mlirHookOperationDestroyed(MlirOperation op) {
  forgetValidityOf(op);
  forgetOrigin(op.ptr);
  traceForgetOperation(op);
  handleInvalidate(HandleOperation, op.ptr);
  if (handlesExist(HandleValue))
    FOR_RESULTS (result, op)
      handleInvalidate(HandleValue, result.ptr);
  if (handlesExist(HandleRegion))
    FOR_REGIONS (region, op)
      handleInvalidate(HandleRegion, region.ptr);
}

void mlirHookBlockDestroyed(MlirBlock block) {
  traceForget(block.ptr);
  handleInvalidate(HandleBlock, block.ptr);
}

void mlirHookBlockArgumentDestroyed(MlirValue argument) {
  forgetOrigin(argument.ptr);
  traceForget(argument.ptr);
  handleInvalidate(HandleValue, argument.ptr);
}
