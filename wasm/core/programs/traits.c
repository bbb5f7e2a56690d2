#include "core/programs/traits.h"

#include "capi/Running.h"
#include "core/ir/navigation.h"
#include "core/machine/lanes.h"
#include "core/machine/libm.h"
#include "core/syntax/tokens.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

MlirStringRef calledNameOf(MlirOperation op) {
  bool isCall = isNamed(op, "func.call") || isNamed(op, "llvm.call");
  MlirAttribute callee = isCall ? attributeOf(op, "callee") : (MlirAttribute){NULL};
  return callee.ptr ? mlirFlatSymbolRefAttrGetValue(callee) : stringRef("");
}

static bool hasFloatLeaf(const Form *form) {
  for (size_t i = 0; form->kind == FormStruct && i < form->count; ++i)
    if (hasFloatLeaf(form->fields[i].form))
      return true;
  return form->element ? hasFloatLeaf(form->element) : form->kind == FormFloat;
}

static bool holdsFloats(MlirValue value) {
  MlirType type = mlirValueGetType(value);
  const Form *form = plainFormOf(isBufferType(type) ? mlirShapedTypeGetElementType(type) : type);
  return form && hasFloatLeaf(form);
}

/// In memory a vector's lanes lie bit by bit, but a memref's elements byte by byte.
static bool mixesPackings(MlirOperation op) {
  bool mixes = false;
  FOR_OPERANDS (operand, op) {
    MlirType type = mlirValueGetType(operand);
    const Form *element =
        isBufferType(type) ? plainFormOf(mlirShapedTypeGetElementType(type)) : NULL;
    mixes |= element && isLeaf(element) && element->width != 8 && element->width != 16 &&
             element->width % 32 != 0;
  }
  return mixes && stringStartsWith(nameOf(op), "vector.");
}

static MlirWalkResult addTraitsOfOp(MlirOperation op, void *userData) {
  static const char unordered[] =
      "linalg.softmax vector.contract vector.fma vector.multi_reduction vector.outerproduct "
      "vector.reduction vector.scan scf.reduce.return complex.abs complex.div llvm.intr.fmuladd "
      "llvm.intr.matrix.multiply llvm.intr.vector.reduce.fadd llvm.intr.vector.reduce.fmul "
      "llvm.intr.vp.reduce.fadd llvm.intr.vp.reduce.fmul";
  ProgramTraits *traits = userData;
  FOR_OPERANDS (operand, op)
    traits->hasFloats = traits->hasFloats || holdsFloats(operand);
  traits->isUnordered |= mlirLinalgOpHasReduction(op) ||
                         listHas(stringRef(unordered), ' ', nameOf(op)) ||
                         (isNamed(op, "affine.parallel") && mlirOperationGetNumResults(op) > 0);
  bool isOnFloats = false;
  const MathFunction *function = mathFunctionCalled(calledNameOf(op), &isOnFloats);
  function = function ? function : mathFunctionNamed(nameOf(op));
  traits->approximates |= (function && function->isApproximate) || isNamed(op, "llvm.intr.powi");
  traits->takesLiberties |= mlirLLVMOpGetFastmathFlags(op) > (NoNaNs | NoInfinities);
  if (mixesPackings(op))
    traits->unfaithfulPart = "a vector in memory whose elements are no whole bytes";
  if (stringStartsWith(nameOf(op), "llvm.intr.matrix."))
    traits->unfaithfulPart = "a flat matrix, whose order is left to a flag of LLVM";
  return MlirWalkResultAdvance;
}

void addTraitsOf(MlirOperation module, ProgramTraits *traits) {
  mlirOperationWalk(module, addTraitsOfOp, traits, MlirWalkPreOrder);
}
