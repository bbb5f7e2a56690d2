// Creating ops, as part of the checked rewriter.

#ifndef MLIR_LAB_CORE_CHANGES_CREATION_H
#define MLIR_LAB_CORE_CHANGES_CREATION_H

#include "core/changes/checked_rewriter.h"

typedef struct OperationRecipe {
  MlirIdentifier name;
  MlirLocation location;
  ValueList operands;
  IdentifierList attributeNames;
  AttributeList attributes;
  bool infersResults;
  TypeList results;
  BlockList successors;
  int numRegions;
  /// A dictionary of the properties that are no attributes, or null.
  MlirAttribute properties;
  /// Whether this is a named linalg op, whose body upstream writes.
  bool hasNamedBody;
} OperationRecipe;

/// Returns the new op, or null after an error.
MlirOperation rewriterCreate(InsertionPoint point, const OperationRecipe *recipe);

/// Puts `op`, which is in no block, at a point that has been checked. If it is refused, this
/// destroys it and returns null.
MlirOperation insertNew(InsertionPoint point, MlirOperation op);

#endif
