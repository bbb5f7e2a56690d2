// The types in which exports are declared. scripts/build/exports.ts knows how each one crosses.

#ifndef MLIR_LAB_CORE_BOUNDARY_TYPES_H
#define MLIR_LAB_CORE_BOUNDARY_TYPES_H

#include "core/support/text.h"
#include "mlir-c/IR.h"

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
typedef LIST(int32_t) IntList;

/// These may be null, where the plain types may not.
typedef MlirOperation OptionalOperation;
typedef MlirBlock OptionalBlock;
typedef MlirType OptionalType;
typedef MlirAttribute OptionalAttribute;
typedef MlirLocation OptionalLocation;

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

#endif
