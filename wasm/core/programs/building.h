// Adding ops to a copy that nobody else sees, and so without the checked rewriter.

#ifndef MLIR_LAB_CORE_PROGRAMS_BUILDING_H
#define MLIR_LAB_CORE_PROGRAMS_BUILDING_H

#include "core/boundary/types.h"

typedef VECTOR(MlirValue) Values;
typedef VECTOR(MlirType) Types;

enum { MOST_BUILT_ATTRIBUTES = 3 };

typedef struct Blueprint {
  const char *name;
  ValueList operands;
  TypeList results;
  struct {
    const char *name;
    MlirAttribute value;
  } attributes[MOST_BUILT_ATTRIBUTES];
  bool hasRegion;
} Blueprint;

/// These have the location of `place`.
MlirOperation buildDetached(MlirOperation place, Blueprint blueprint);
MlirOperation buildBefore(MlirOperation place, Blueprint blueprint);

/// For an op with one result, and one operand unless that is null.
MlirValue buildValue(MlirOperation place, Blueprint blueprint, MlirValue operand, MlirType type);

MlirAttribute textAttribute(MlirStringRef text);

#endif
