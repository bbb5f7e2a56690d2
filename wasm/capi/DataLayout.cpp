#include "DataLayout.h"

#include "mlir/CAPI/IR.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

using namespace mlir;

DEFINE_C_API_PTR_METHODS(MlirDataLayout, DataLayout)

/// Outermost first: verifying a specification combines it with those around it.
static bool specificationsAreValid(Operation *op) {
  return !op ||
         (specificationsAreValid(op->getParentOp()) &&
          (!isa<ModuleOp, DataLayoutOpInterface>(op) || succeeded(detail::verifyDataLayoutOp(op))));
}

MlirDataLayout mlirDataLayoutCreate(MlirOperation scope) {
  if (!specificationsAreValid(unwrap(scope)))
    return {nullptr};
  return wrap(new DataLayout(DataLayout::closest(unwrap(scope))));
}

void mlirDataLayoutDestroy(MlirDataLayout layout) { delete unwrap(layout); }

bool mlirTypeImplementsDataLayoutInterface(MlirType type) {
  return isa<DataLayoutTypeInterface>(unwrap(type));
}

uint64_t mlirDataLayoutGetTypeSize(MlirDataLayout layout, MlirType type) {
  return unwrap(layout)->getTypeSize(unwrap(type)).getKnownMinValue();
}

uint64_t mlirDataLayoutGetTypeABIAlignment(MlirDataLayout layout, MlirType type) {
  return unwrap(layout)->getTypeABIAlignment(unwrap(type));
}
