#include "core/types/target_layout.h"

#include "capi/DataLayout.h"
#include "capi/IR.h"
#include "capi/LLVM.h"
#include "core/boundary/diagnostics.h"
#include "core/ir/context.h"
#include "mlir-c/BuiltinTypes.h"

/// The limits of llvm::IntegerType and llvm::PointerType.
enum { WIDEST_INTEGER = 1U << 23U, ADDRESS_SPACES = 1U << 24U };

/// LLVM does not say where it stopped. That is the first part between dashes that is wrong alone.
static MlirStringRef firstInvalidPart(MlirStringRef text) {
  Text ignored = {0};
  MlirStringRef invalid = {0};
  for (size_t start = 0, end = 0; end <= text.length && !invalid.data; ++end) {
    if (end < text.length && text.data[end] != '-')
      continue;
    MlirStringRef part = mlirStringRefCreate(text.data + start, end - start);
    MlirLLVMDataLayout layout = mlirLLVMDataLayoutParse(part, textAppend, &ignored);
    if (!layout.ptr)
      invalid = part;
    mlirLLVMDataLayoutDestroy(layout);
    start = end + 1;
  }
  free(ignored.data);
  return invalid;
}

bool targetLayoutParse(TargetLayout *target, MlirStringRef text, MlirLocation location) {
  Text reason = {0};
  *target = (TargetLayout){.layout = mlirLLVMDataLayoutParse(text, textAppend, &reason)};
  if (!target->layout.ptr) {
    MlirStringRef part = firstInvalidPart(text);
    if (part.length > 0 && part.length < text.length)
      textFormat(&reason, ", at %j", part);
    reportError(CODE("invalid-data-layout"), location,
                "%j is not a layout string of LLVM, such as \"e-p:32:32-i64:64\": %S", text,
                textRef(&reason));
  }
  free(reason.data);
  return target->layout.ptr != NULL;
}

void targetLayoutDestroy(TargetLayout *target) {
  mlirLLVMDataLayoutDestroy(target->layout);
  mapClear(&target->lowered);
}

static bool isKind(MlirType type, const char *name) {
  return stringIs(mlirTypeGetKindName(type), name);
}

const char *whyNoTargetLayout(MlirType type) {
  if (mlirTypeIsAInteger(type))
    return mlirIntegerTypeGetWidth(type) == 0 || mlirIntegerTypeGetWidth(type) > WIDEST_INTEGER
               ? "is not an integer of LLVM, which has from 1 to 2^23 bits"
               : NULL;
  if (mlirTypeIsALLVMPointerType(type))
    return mlirLLVMPointerTypeGetAddressSpace(type) >= ADDRESS_SPACES
               ? "is not a pointer of LLVM, whose address spaces are below 2^24"
               : NULL;
  if (mlirTypeIsAVector(type))
    return mlirShapedTypeGetDimSize(type, mlirShapedTypeGetRank(type) - 1) > UINT32_MAX
               ? "is not a vector of LLVM, which has fewer than 2^32 elements"
               : NULL;
  if (mlirTypeIsALLVMVectorType(type))
    return whyNoTargetLayout(mlirLLVMVectorTypeGetElementType(type));
  if (mlirTypeIsALLVMStructType(type) || mlirTypeIsALLVMArrayType(type) ||
      mlirTypeIsAComplex(type) || mlirTypeIsAIndex(type) || isKind(type, "llvm.ppc_fp128") ||
      isKind(type, "llvm.x86_mmx") || (mlirTypeIsAFloat(type) && !mlirTypeIsATF32(type)))
    return NULL;
  return mlirTypeImplementsDataLayoutInterface(type)
             ? "has a size in MLIR's data layout, but none on a target: LLVM has no such type"
             : "has no size on a target: LLVM has no such type";
}

static MlirType lower(TargetLayout *target, MlirType type);

static MlirType lowerStruct(TargetLayout *target, MlirType type) {
  VECTOR(MlirType) fields = {0};
  for (intptr_t i = 0; i < mlirLLVMStructTypeGetNumElementTypes(type); ++i) {
    MlirType field = lower(target, mlirLLVMStructTypeGetElementType(type, i));
    PUSH(fields, field);
  }
  MlirType lowered = mlirLLVMStructTypeLiteralGet(theContext, (intptr_t)fields.count, fields.data,
                                                  mlirLLVMStructTypeIsPacked(type));
  free(fields.data);
  return lowered;
}

static MlirType arrayOf(MlirType element, int64_t count) {
  return mlirLLVMArrayTypeGetChecked(mlirLocationUnknownGet(theContext), element, count);
}

/// Only the last dimension stays a vector. The others make one array, since nested arrays would
/// take the same room.
static MlirType lowerVector(TargetLayout *target, MlirType type) {
  intptr_t last = mlirShapedTypeGetRank(type) - 1;
  int64_t length = mlirShapedTypeGetDimSize(type, last);
  int64_t rows = 1;
  for (intptr_t i = 0; i < last; ++i)
    rows *= mlirShapedTypeGetDimSize(type, i);
  MlirType element = lower(target, mlirShapedTypeGetElementType(type));
  return arrayOf(mlirVectorTypeGet(1, &length, element), rows);
}

static MlirType lowerAnew(TargetLayout *target, MlirType type) {
  if (mlirTypeIsALLVMStructType(type))
    return lowerStruct(target, type);
  if (mlirTypeIsALLVMArrayType(type))
    return arrayOf(lower(target, mlirLLVMArrayTypeGetElementType(type)),
                   mlirLLVMArrayTypeGetNumElements(type));
  if (mlirTypeIsAVector(type))
    return lowerVector(target, type);
  if (mlirTypeIsAComplex(type)) {
    MlirType part = lower(target, mlirComplexTypeGetElementType(type));
    return mlirLLVMStructTypeLiteralGet(theContext, 2, (MlirType[]){part, part}, false);
  }
  if (mlirTypeIsAIndex(type)) {
    unsigned width = mlirLLVMDataLayoutGetPointerWidth(target->layout);
    return mlirIntegerTypeGet(theContext, width < WIDEST_INTEGER ? width : WIDEST_INTEGER);
  }
  bool isByteFloat = mlirTypeIsAFloat(type) && mlirFloatTypeGetWidth(type) == 8;
  return isByteFloat ? mlirIntegerTypeGet(theContext, 8) : type;
}

static MlirType lower(TargetLayout *target, MlirType type) {
  MlirType lowered = {(void *)(uintptr_t)mapGet(&target->lowered, pointerKey(type.ptr))};
  if (!lowered.ptr) {
    lowered = lowerAnew(target, type);
    mapSet(&target->lowered, pointerKey(type.ptr), (uintptr_t)lowered.ptr);
  }
  return lowered;
}

uint64_t targetSizeOf(TargetLayout *target, MlirType type) {
  return mlirLLVMDataLayoutGetAllocSize(target->layout, lower(target, type));
}

uint64_t targetAlignmentOf(TargetLayout *target, MlirType type) {
  return mlirLLVMDataLayoutGetABIAlignment(target->layout, lower(target, type));
}

uint64_t targetOffsetOf(TargetLayout *target, MlirType structType, intptr_t field) {
  return mlirLLVMDataLayoutGetFieldOffset(target->layout, lower(target, structType), field);
}
