// What IRDL's definitions say, and what checking them takes.

#ifndef MLIR_LAB_CAPI_IRDL_H
#define MLIR_LAB_CAPI_IRDL_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum MlirGroupKind { MlirGroupSingle, MlirGroupOptional, MlirGroupVariadic } MlirGroupKind;

/// An entry of an `irdl.operands` or the like. Its name may be empty.
typedef struct MlirGroup {
  MlirStringRef name;
  MlirGroupKind kind;
} MlirGroup;

typedef struct MlirGroups {
  const MlirGroup *data;
  size_t count;
  /// Whether an op states their sizes. If not, those that vary share alike what the others leave.
  bool hasSizes;
} MlirGroups;

typedef struct MlirOpSignature {
  MlirStringRef name;
  MlirGroups operands;
  MlirGroups results;
  bool hasNames;
  bool isFromODS;
  /// Its assembly format, if it has one.
  MlirStringRef syntax;
} MlirOpSignature;

/// Returns an element of the `variadicity` of an `irdl.operands` or `irdl.results`.
MlirGroupKind mlirIRDLVariadicityArrayGetElement(MlirAttribute array, intptr_t position);

/// Returns a `variadicity` that makes each of `count` entries a single value.
MlirAttribute mlirIRDLVariadicityArrayGetSingles(MlirContext context, intptr_t count);

/// Returns the first opaque attribute in `attribute`, or the first opaque type as an attribute, or
/// null.
MlirAttribute mlirAttributeFindOpaque(MlirAttribute attribute);

/// Returns whether the verifier refuses `block` for want of a terminator.
bool mlirBlockLacksTerminator(MlirBlock block);

#ifdef __cplusplus
}
#endif

#endif
