// The groups of operands and results that IRDL or ODS gives a user's ops, and their names.

#ifndef MLIR_LAB_CORE_IRDL_SIGNATURES_H
#define MLIR_LAB_CORE_IRDL_SIGNATURES_H

#include "capi/IRDL.h"
#include "core/boundary/types.h"
#include "llvm/irdl_hooks.h"

typedef VECTOR(const MlirOpSignature *) Signatures;

/// Those of the ops that name an operand or a result.
extern Signatures namedSignatures;

/// Records the ops, types and attributes of a checked `irdl.dialect`.
void recordSignatures(MlirOperation dialect);

/// `signature` is not copied.
void recordSignature(const MlirOpSignature *signature);

/// Returns null unless the user defines an op of this name.
MlirOpSignature *signatureNamed(MlirIdentifier name);

static inline MlirGroups groupsOf(const MlirOpSignature *signature, bool ofResults) {
  return ofResults ? signature->results : signature->operands;
}

/// Where a group lies, as far as the op has it. The op need not be valid.
MlirValueGroup locateGroup(MlirOperation op, MlirGroups groups, bool ofResults, int index);

/// Returns how many of the groups are optional or variadic.
size_t countVariable(MlirGroups groups);

/// Returns how many operands or results an op has by its traits or by IRDL, or -1 if that varies.
int fixedNumberOfValues(MlirStringRef name, bool ofResults);

/// Returns whether `name` is one of the two spellings of the attribute that holds segment sizes.
bool namesSegmentSizes(MlirStringRef name, bool ofResults);

/// Returns the segment sizes for a new op whose values come in lists of these `sizes`. The
/// attribute is null if the op needs none, has them among `given`, or has other groups than those
/// lists.
MlirNamedAttribute missingSegmentSizes(const MlirOpSignature *signature, bool ofResults,
                                       IdentifierList given, IntList sizes);

#endif
