// The types in which exports are declared. scripts/engine/exports.ts knows how each one crosses.

#ifndef MLIR_LAB_CORE_BOUNDARY_TYPES_H
#define MLIR_LAB_CORE_BOUNDARY_TYPES_H

#include "core/support/text.h"
#include "mlir-c/AffineMap.h"
#include "mlir-c/IR.h"
#include "mlir-c/IntegerSet.h"

#define LIST(Element) \
  struct { \
    const Element *data; \
    size_t count; \
  }

typedef LIST(MlirOperation) OperationList;
typedef LIST(MlirRegion) RegionList;
typedef LIST(MlirBlock) BlockList;
typedef LIST(MlirValue) ValueList;
typedef LIST(MlirType) TypeList;
typedef LIST(MlirAttribute) AttributeList;
typedef LIST(MlirIdentifier) IdentifierList;
typedef LIST(MlirLocation) LocationList;
typedef LIST(MlirAffineExpr) AffineExprList;
typedef LIST(MlirAffineMap) AffineMapList;
typedef LIST(int32_t) IntList;
typedef LIST(uint8_t) Bytes;

/// JavaScript has these as numbers, which hold every real size and the marker of a dynamic one.
typedef LIST(int64_t) SizeList;

/// These may be null, where the plain types may not.
typedef MlirOperation OptionalOperation;
typedef MlirBlock OptionalBlock;
typedef MlirType OptionalType;
typedef MlirAttribute OptionalAttribute;
typedef MlirLocation OptionalLocation;

/// An op passes itself by its handle. That spares the checks of its class and its context, which
/// take longer than the shortest calls do.
typedef MlirOperation OwnOperation;

/// JavaScript receives the parsed value.
typedef MlirStringRef Json;

/// Names a JavaScript function.
typedef int32_t CallbackId;

/// Returns an empty text in which an export builds its result. The next export reuses it.
Text *resultText(void);

/// Build the list that an export returns, in storage that the next export reuses.
void resultListBegin(void);
void resultListAdd(const void *element);
void resultListAddNumber(int32_t number);
const void *resultListData(void);
size_t resultListCount(void);
#define RESULT_LIST(ListType) ((ListType){resultListData(), resultListCount()})

typedef VECTOR(uintptr_t) ResultList;

typedef struct SuspendedResults {
  Text text;
  ResultList list;
} SuspendedResults;

/// Set the results aside while JavaScript, which may call other exports, runs in the midst of one.
SuspendedResults resultsSuspend(void);
void resultsResume(SuspendedResults suspended);

/// Bytes and sizes are gathered in a Text.
static inline Bytes bytesOf(const Text *text) {
  return (Bytes){(const uint8_t *)text->data, text->count};
}
static inline SizeList sizesOf(const Text *text) {
  return (SizeList){(const int64_t *)text->data, text->count / sizeof(int64_t)};
}
static inline void appendSize(Text *text, int64_t size) {
  textAppend(mlirStringRefCreate((const char *)&size, sizeof size), text);
}

#endif
