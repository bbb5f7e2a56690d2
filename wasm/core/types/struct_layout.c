// The layout of a struct, by MLIR's DataLayout or by LLVM's. They abort on a type with no size,
// recurse for ever on a struct that contains itself, and divide by alignments. So each part is
// checked, and asked about, before the type that contains it; both remember the answers.

#include "core/types/struct_layout.h"

#include "capi/LLVM.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/support/map.h"
#include "core/types/target_layout.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

/// The largest size that a JavaScript number holds exactly.
static const uint64_t largestSize = (1ULL << 53U) - 1;

typedef enum Progress { Unseen, Entered, Measured } Progress;

/// Not static: a JavaScript model that is asked for a size may ask for another layout.
typedef struct Survey {
  /// One of these two is null.
  MlirDataLayout layout;
  TargetLayout *target;
  Map progress;
  MlirType root;
  /// The field of the root that is being measured; negative if the root is no struct.
  intptr_t field;
} Survey;

static bool refuse(const Survey *survey, MlirType culprit, const char *problem) {
  if (culprit.ptr == survey->root.ptr || survey->field < 0)
    return reportError(CODE("no-layout"), NO_LOCATION, "%T %s", culprit, problem);
  return reportError(CODE("no-layout"), NO_LOCATION, "%T has no layout: in field %d, %T %s",
                     survey->root, survey->field, culprit, problem);
}

static bool checkSize(const Survey *survey, MlirType type, double size) {
  return size <= (double)largestSize || refuse(survey, type, "is larger than 2^53 bytes");
}

static uint64_t alignUp(uint64_t size, uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

static uint64_t sizeOf(const Survey *survey, MlirType type) {
  return survey->target ? targetSizeOf(survey->target, type)
                        : mlirDataLayoutGetTypeSize(survey->layout, type);
}

static uint64_t alignmentOf(const Survey *survey, MlirType type) {
  return survey->target ? targetAlignmentOf(survey->target, type)
                        : mlirDataLayoutGetTypeABIAlignment(survey->layout, type);
}

static bool measure(Survey *survey, MlirType type, int depth);

/// Places fields as LLVMStructType::getTypeSizeInBits does, which keeps the offsets to itself.
static bool measureFields(Survey *survey, MlirType type, int depth, Text *placements) {
  if (mlirLLVMStructTypeIsOpaque(type))
    return refuse(survey, type, "has no body, and so no size");
  uint64_t end = 0;
  for (intptr_t i = 0; i < mlirLLVMStructTypeGetNumElementTypes(type); ++i) {
    MlirType field = mlirLLVMStructTypeGetElementType(type, i);
    survey->field = depth == 0 ? i : survey->field;
    if (!measure(survey, field, depth + 1))
      return false;
    if (!mlirLLVMStructTypeIsPacked(type))
      end = alignUp(end, alignmentOf(survey, field));
    uint64_t size = sizeOf(survey, field);
    if (placements) {
      appendSize(placements,
                 (int64_t)(survey->target ? targetOffsetOf(survey->target, type, i) : end));
      appendSize(placements, (int64_t)size);
    }
    end += size;
    if (!checkSize(survey, type, (double)end))
      return false;
  }
  return true;
}

static bool measureRepeated(Survey *survey, MlirType type, MlirType element, double count,
                            int depth) {
  if (!measure(survey, element, depth + 1))
    return false;
  uint64_t stride = alignUp(sizeOf(survey, element), alignmentOf(survey, element));
  return checkSize(survey, type, count * (double)stride);
}

static bool measureVector(Survey *survey, MlirType type, int depth) {
  if (mlirVectorTypeIsScalable(type))
    return refuse(survey, type, "has a size that is known only at run time");
  if (mlirShapedTypeGetRank(type) == 0)
    return refuse(survey, type, "has no size: MLIR cannot lay out a vector of rank 0");
  double count = 1;
  for (intptr_t i = 0; i < mlirShapedTypeGetRank(type); ++i)
    count *= (double)mlirShapedTypeGetDimSize(type, i);
  return measureRepeated(survey, type, mlirShapedTypeGetElementType(type), count, depth);
}

static bool measureParts(Survey *survey, MlirType type, int depth) {
  if (mlirTypeIsALLVMStructType(type))
    return measureFields(survey, type, depth, NULL);
  if (mlirTypeIsALLVMArrayType(type))
    return measureRepeated(survey, type, mlirLLVMArrayTypeGetElementType(type),
                           (double)(uint64_t)mlirLLVMArrayTypeGetNumElements(type), depth);
  if (mlirTypeIsAVector(type))
    return measureVector(survey, type, depth);
  if (mlirTypeIsAComplex(type))
    return measure(survey, mlirComplexTypeGetElementType(type), depth + 1);
  return survey->target || mlirTypeIsAInteger(type) || mlirTypeIsAIndex(type) ||
         mlirTypeIsAFloat(type) || mlirTypeImplementsDataLayoutInterface(type) ||
         refuse(survey, type, "has no size: it does not implement DataLayoutTypeInterface");
}

static bool measure(Survey *survey, MlirType type, int depth) {
  Progress progress = mapGet(&survey->progress, pointerKey(type.ptr));
  if (progress == Measured)
    return true;
  if (progress == Entered)
    return refuse(survey, type, "contains itself, and so has no size; hold it by an !llvm.ptr");
  if (depth > MAX_NESTING)
    return reportError(CODE("nested-too-deeply"), NO_LOCATION,
                       "this struct nests more than %d deep, which is the limit", MAX_NESTING);
  mapSet(&survey->progress, pointerKey(type.ptr), Entered);
  if (!measureParts(survey, type, depth))
    return false;
  const char *problem = survey->target ? whyNoTargetLayout(type) : NULL;
  if (problem)
    return refuse(survey, type, problem);
  mapSet(&survey->progress, pointerKey(type.ptr), Measured);

  // A model in JavaScript that throws leaves an error, and an answer that means nothing.
  uint64_t size = sizeOf(survey, type);
  if (errorIsPending() || !checkSize(survey, type, (double)size))
    return false;
  uint64_t alignment = alignmentOf(survey, type);
  return !errorIsPending() && (alignment > 0 || refuse(survey, type, "has an alignment of 0"));
}

/// Each model that asks for a size starts a survey of its own, which cannot see a cycle through it.
enum { MOST_OPEN_SURVEYS = 32 };

static bool measureRoot(Survey *survey) {
  static int openSurveys;
  if (openSurveys == MOST_OPEN_SURVEYS)
    return refuse(survey, survey->root, "has no size: it contains itself, or nests too deeply");
  ++openSurveys;
  bool measured = measure(survey, survey->root, 0);
  --openSurveys;
  return measured;
}

bool checkHasLayout(MlirDataLayout layout, MlirType type) {
  Survey survey = {.layout = layout, .root = type, .field = -1};
  bool measured = measureRoot(&survey);
  mapClear(&survey.progress);
  return measured;
}

static SizeList layOut(Survey survey) {
  bool measured = measureRoot(&survey);
  // Every answer is remembered by now, so no model runs, and the result text is safe to use.
  Text *result = resultText();
  if (measured) {
    appendSize(result, (int64_t)sizeOf(&survey, survey.root));
    appendSize(result, (int64_t)alignmentOf(&survey, survey.root));
    measureFields(&survey, survey.root, 0, result);
  }
  mapClear(&survey.progress);
  return sizesOf(result);
}

static SizeList layOutOnTarget(MlirType type, MlirStringRef dataLayout, MlirLocation location) {
  TargetLayout target;
  if (!targetLayoutParse(&target, dataLayout, location))
    return (SizeList){0};
  SizeList sizes = layOut((Survey){.target = &target, .root = type});
  targetLayoutDestroy(&target);
  return sizes;
}

SizeList labStructTypeGetTargetLayout(MlirType type, MlirStringRef dataLayout) {
  return layOutOnTarget(type, dataLayout, NO_LOCATION);
}

SizeList labStructTypeGetLayout(MlirType type, OptionalOperation scope) {
  // The nearest op that says anything counts. If it says both, translation to LLVM IR reads this.
  for (MlirOperation op = scope; op.ptr; op = mlirOperationGetParentOperation(op)) {
    MlirAttribute text = attributeOf(op, "llvm.data_layout");
    if (text.ptr && mlirAttributeIsAString(text))
      return layOutOnTarget(type, mlirStringAttrGetValue(text), placeOf(op));
    if (text.ptr) {
      reportError(CODE("invalid-data-layout"), placeOf(op),
                  "'llvm.data_layout' must be a string, not %A", text);
      return (SizeList){0};
    }
    if (attributeOf(op, "dlti.dl_spec").ptr)
      break;
  }
  MlirDataLayout layout = mlirDataLayoutCreate(scope);
  if (!layout.ptr) {
    if (!errorIsPending())
      reportError(CODE("invalid-data-layout"), NO_LOCATION,
                  "the data layout around this op is invalid");
    return (SizeList){0};
  }
  SizeList sizes = layOut((Survey){.layout = layout, .root = type});
  mlirDataLayoutDestroy(layout);
  return sizes;
}
