// Attributes that hold many elements, which cross as the bytes that MLIR stores.

#include "capi/Builtin.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/nesting.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

static Text *resultOfSize(size_t size) {
  Text *text = resultText();
  RESERVE(*text, size);
  text->count = size;
  return text;
}

Bytes labFloatsEncode(MlirType type, Bytes doubles) {
  size_t count = doubles.count / sizeof(double);
  size_t size = mlirFloatTypeGetWidth(type) / 8;
  Text *stored = resultOfSize(count * size);
  for (size_t i = 0; i < count; ++i)
    mlirFloatTypeEncode(type, ((const double *)doubles.data)[i],
                        (uint8_t *)stored->data + (i * size));
  return bytesOf(stored);
}

Bytes labFloatsDecode(MlirType type, Bytes stored) {
  size_t size = mlirFloatTypeGetWidth(type) / 8;
  size_t count = stored.count / size;
  Text *doubles = resultOfSize(count * sizeof(double));
  for (size_t i = 0; i < count; ++i)
    ((double *)doubles->data)[i] = mlirFloatTypeDecode(type, stored.data + (i * size));
  return bytesOf(doubles);
}

MlirAttribute labDenseElementsAttrGet(MlirType type, Bytes stored) {
  MlirAttribute elements = mlirDenseElementsAttrRawBufferGet(type, stored.count, stored.data);
  if (!elements.ptr)
    reportError(CODE("invalid-attribute"), NO_LOCATION, "%n cannot be the elements of %T",
                stored.count, "byte", type);
  return MADE_OF(elements, type.ptr);
}

MlirAttribute labDenseStringElementsAttrGet(MlirType type, IdentifierList strings) {
  VECTOR(MlirStringRef) values = {0};
  FOR_EACH (string, strings)
    PUSH(values, mlirIdentifierStr(*string));
  MlirAttribute elements =
      mlirDenseElementsAttrStringGet(type, (intptr_t)values.count, values.data);
  free(values.data);
  return MADE_OF(elements, type.ptr);
}

IdentifierList labDenseStringElementsAttrGetStored(MlirAttribute elements) {
  int64_t count =
      mlirDenseElementsAttrIsSplat(elements) ? 1 : mlirElementsAttrGetNumElements(elements);
  resultListBegin();
  for (intptr_t i = 0; i < count; ++i)
    resultListAdd(identifier(mlirDenseElementsAttrGetStringValue(elements, i)).ptr);
  return RESULT_LIST(IdentifierList);
}

static void freeBlob(void *userData, const void *data, size_t size, size_t alignment) {
  (void)userData;
  (void)size;
  (void)alignment;
  free((void *)data);
}

MlirAttribute labDenseResourceElementsAttrGet(MlirType type, MlirStringRef name, Bytes stored) {
  void *blob = memcpy(malloc(stored.count + sizeof(int64_t)), stored.data, stored.count);
  MlirAttribute elements = mlirUnmanagedDenseResourceElementsAttrGet(
      type, name, blob, stored.count, sizeof(int64_t), false, freeBlob, NULL);
  return MADE_OF(elements, type.ptr);
}

MlirAttribute labDenseArrayAttrGet(MlirType element, int64_t count, Bytes stored) {
  return mlirDenseArrayAttrGetChecked(mlirLocationUnknownGet(theContext), element, count,
                                      mlirStringRefCreate((const char *)stored.data, stored.count));
}

Bytes labAttributeGetStored(MlirAttribute attribute) {
  MlirStringRef stored = {0};
  if (!mlirAttributeGetStoredBytes(attribute, &stored))
    reportError(CODE("missing-resource"), NO_LOCATION, "the data of %A was not in the file",
                attribute);
  return (Bytes){(const uint8_t *)stored.data, stored.length};
}
