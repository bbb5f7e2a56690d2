// Vectors, tensors and memrefs, through upstream's checked constructors.

#include "capi/Builtin.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/nesting.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

SizeList labShapedTypeGetShape(MlirType type) {
  Text *shape = resultText();
  if (!mlirShapedTypeHasRank(type))
    reportError(CODE("unranked-type"), NO_LOCATION,
                "%T has no rank and no shape; ask 'hasRank' first", type);
  else
    for (intptr_t i = 0; i < mlirShapedTypeGetRank(type); ++i)
      appendSize(shape, mlirShapedTypeGetDimSize(type, i));
  return sizesOf(shape);
}

MlirType labVectorTypeGet(MlirLocation location, SizeList shape, Bytes scalable, MlirType element) {
  return mlirVectorTypeGetScalableChecked(location, (intptr_t)shape.count, shape.data,
                                          (const bool *)scalable.data, element);
}

MlirType labRankedTensorTypeGet(MlirLocation location, SizeList shape, MlirType element,
                                OptionalAttribute encoding) {
  MlirType type = mlirRankedTensorTypeGetChecked(location, (intptr_t)shape.count, shape.data,
                                                 element, encoding);
  return MADE_OF(type, element.ptr, encoding.ptr);
}

MlirType labUnrankedTensorTypeGet(MlirLocation location, MlirType element) {
  MlirType type = mlirUnrankedTensorTypeGetChecked(location, element);
  return MADE_OF(type, element.ptr);
}

MlirType labMemRefTypeGet(MlirLocation location, SizeList shape, MlirType element,
                          OptionalAttribute layout, OptionalAttribute memorySpace) {
  if (layout.ptr && !mlirAttributeIsAAffineMap(layout) && !mlirAttributeIsAStridedLayout(layout)) {
    reportError(CODE("invalid-type"), location,
                "a memref's layout must be an affine map or strides, not %A", layout);
    return (MlirType){NULL};
  }
  MlirType type = mlirMemRefTypeGetChecked(location, element, (intptr_t)shape.count, shape.data,
                                           layout, memorySpace);
  return MADE_OF(type, element.ptr, memorySpace.ptr);
}

MlirType labUnrankedMemRefTypeGet(MlirLocation location, MlirType element,
                                  OptionalAttribute memorySpace) {
  MlirType type = mlirUnrankedMemRefTypeGetChecked(location, element, memorySpace);
  return MADE_OF(type, element.ptr, memorySpace.ptr);
}

SizeList labMemRefTypeGetOffsetAndStrides(MlirType type) {
  Text *text = resultText();
  for (intptr_t i = 0; i <= mlirShapedTypeGetRank(type); ++i)
    appendSize(text, 0);
  int64_t *sizes = (int64_t *)text->data;
  if (mlirLogicalResultIsFailure(mlirMemRefTypeGetStridesAndOffset(type, sizes + 1, sizes)))
    reportError(CODE("not-strided"), NO_LOCATION, "the layout of %T cannot be written as strides",
                type);
  return sizesOf(text);
}

MlirAttribute labStridedLayoutAttrGet(int64_t offset, SizeList strides) {
  return mlirStridedLayoutAttrGetChecked(mlirLocationUnknownGet(theContext), offset, strides.count,
                                         strides.data);
}

SizeList labStridedLayoutAttrGetOffsetAndStrides(MlirAttribute layout) {
  Text *text = resultText();
  appendSize(text, mlirStridedLayoutAttrGetOffset(layout));
  for (intptr_t i = 0; i < mlirStridedLayoutAttrGetNumStrides(layout); ++i)
    appendSize(text, mlirStridedLayoutAttrGetStride(layout, i));
  return sizesOf(text);
}
