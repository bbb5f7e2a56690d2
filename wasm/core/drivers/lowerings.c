#include "core/drivers/lowerings.h"

#include "core/drivers/pipeline_elements.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/syntax/tokens.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

static bool hasValueThat(MlirOperation op, bool (*isWanted)(MlirType)) {
  FOR_OPERANDS (operand, op)
    if (isWanted(mlirValueGetType(operand)))
      return true;
  FOR_RESULTS (result, op)
    if (isWanted(mlirValueGetType(result)))
      return true;
  return false;
}

static bool isOnTensors(MlirOperation op) {
  MlirBlock body = bodyOf(op);
  if (isNamed(op, "func.func") && body.ptr)
    FOR_ARGUMENTS (argument, body)
      if (mlirTypeIsATensor(mlirValueGetType(argument)))
        return true;
  return hasValueThat(op, mlirTypeIsATensor);
}

static bool computesOnTensors(MlirOperation op) {
  return !isNamed(op, "arith.constant") && isOnTensors(op);
}

static bool isMatrix(MlirType type) {
  return mlirTypeIsAVector(type) && mlirShapedTypeGetRank(type) > 1;
}

static bool hasScatteredRows(MlirType type) {
  intptr_t rank = mlirTypeIsAMemRef(type) ? mlirShapedTypeGetRank(type) : 0;
  int64_t *strides = calloc(rank + 1, sizeof *strides);
  bool isScattered = rank > 0 &&
                     mlirLogicalResultIsSuccess(
                         mlirMemRefTypeGetStridesAndOffset(type, strides, strides + rank)) &&
                     strides[rank - 1] != 1;
  free(strides);
  return isScattered;
}

/// Only the lanes of one row that lie side by side can be moved at once.
static bool transfersInPieces(MlirOperation op) {
  return hasValueThat(op, isMatrix) || hasValueThat(op, hasScatteredRows) ||
         !mlirAffineMapIsMinorIdentity(
             mlirAffineMapAttrGetValue(attributeOf(op, "permutation_map")));
}

static bool isOnVectors(MlirOperation op) { return hasValueThat(op, mlirTypeIsAVector); }

/// The first row that fits an op holds. tests/lowering/advice.test.js follows them to the end.
static const Lowering lowerings[] = {
    {StageToLinalg, "convert-elementwise-to-linalg", "arith. math.", computesOnTensors},
    {StageToLinalg, "convert-tensor-to-linalg", "tensor.pad", NULL},
    {StageBufferize, "one-shot-bufferize{bufferize-function-boundaries}",
     "arith. bufferization. cf. func. linalg. scf. tensor. vector.", isOnTensors},
    {StageDeallocate, "ownership-based-buffer-deallocation", "", NULL},
    {StageToLoops, "convert-bufferization-to-memref", "bufferization.clone bufferization.dealloc",
     NULL},
    {StageToLoops, "convert-linalg-to-loops", "linalg.", NULL},
    {StageToLoops, "convert-linalg-to-affine-loops", "", NULL},
    {StageToLoops, "convert-linalg-to-parallel-loops", "", NULL},
    {StageToLoops, "func.func(lower-vector-mask)", "vector.mask", NULL},
    // The other strategy cannot take a mask.
    {StageToLoops, "func.func(lower-vector-multi-reduction{lowering-strategy=inner-reduction})",
     "vector.multi_reduction", NULL},
    {StageExpand, "convert-vector-to-scf", "vector.transfer_read vector.transfer_write",
     transfersInPieces},
    {StageExpand, "convert-vector-to-scf", "vector.print", isOnVectors},
    {StageToLoops, "expand-realloc", "memref.realloc", NULL},
    {StageExpand, "expand-strided-metadata",
     "memref.collapse_shape memref.expand_shape memref.subview", NULL},
    {StageAffine, "lower-affine",
     "affine.apply affine.dma_start affine.dma_wait affine.for "
     "affine.if affine.load affine.max affine.min affine.parallel affine.prefetch affine.store "
     "affine.vector_load affine.vector_store",
     NULL},
    {StageExpand, "affine-expand-index-ops", "affine.delinearize_index", NULL},
    {StageToBranches, "convert-scf-to-cf", "scf.", NULL},
    {StageScalars, "arith-expand", "arith.ceildivsi arith.ceildivui arith.floordivsi", NULL},
    {StageScalars, "convert-math-to-funcs", "math.ipowi", NULL},
    {StageScalars, "convert-math-to-libm",
     "math.acos math.acosh math.asin math.asinh math.atan math.atan2 math.atanh math.cbrt "
     "math.cosh math.erf math.sinh math.tan math.tanh",
     NULL},
    {StageToLLVM, "convert-complex-to-llvm",
     "complex.abs complex.add complex.constant complex.create complex.div complex.im complex.mul "
     "complex.re complex.sub",
     NULL},
    {StageScalars, "convert-complex-to-standard", "complex.", NULL},
    {StageToLLVM, "convert-vector-to-llvm", "vector.", NULL},
    {StageToLLVM, "convert-math-to-llvm", "math.", NULL},
    {StageToLLVM, "finalize-memref-to-llvm", "memref.", NULL},
    {StageToLLVM, "convert-arith-to-llvm", "arith.", NULL},
    {StageToLLVM, "convert-index-to-llvm", "index.", NULL},
    {StageToLLVM, "convert-ub-to-llvm", "ub.", NULL},
    {StageToLLVM, "convert-func-to-llvm", "func.", NULL},
    {StageToLLVM, "convert-cf-to-llvm", "cf.", NULL},
    {StageToLLVM, "convert-to-llvm", "", NULL},
    {StageCasts, "reconcile-unrealized-casts", "builtin.unrealized_conversion_cast", NULL},
};

enum { NUM_LOWERINGS = sizeof lowerings / sizeof *lowerings };

const Lowering *loweringOf(MlirOperation op) {
  MlirStringRef name = nameOf(op);
  MlirStringRef dialect = dialectOfName(name);
  if (dialect.length == name.length)
    return NULL;
  MlirStringRef withDot = mlirStringRefCreate(name.data, dialect.length + 1);
  for (const Lowering *row = lowerings; row < lowerings + NUM_LOWERINGS; ++row)
    if ((listHas(stringRef(row->ops), ' ', name) || listHas(stringRef(row->ops), ' ', withDot)) &&
        (!row->takes || row->takes(op)))
      return row;
  return NULL;
}

MlirStringRef passNameOf(const Lowering *lowering) {
  Element element;
  size_t at = 0;
  while (nextElement(stringRef(lowering->pass), &at, &element) && element.isAnchor) {
  }
  return element.name;
}

Stage stageOfPass(MlirStringRef name) {
  for (const Lowering *row = lowerings; row < lowerings + NUM_LOWERINGS; ++row)
    if (mlirStringRefEqual(passNameOf(row), name))
      return row->stage;
  return NoStage;
}
