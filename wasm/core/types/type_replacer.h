// Replacing types inside types and attributes. All that is made anew is checked.

#ifndef MLIR_LAB_CORE_TYPES_TYPE_REPLACER_H
#define MLIR_LAB_CORE_TYPES_TYPE_REPLACER_H

#include "core/boundary/types.h"
#include "core/support/map.h"

typedef struct TypeReplacer {
  /// What becomes of each type and attribute that has been given or seen.
  Map outcomes;
  /// If it is not null, it may give a replacement for a type that is seen.
  MlirType (*choose)(struct TypeReplacer *replacer, MlirType type);
  /// Whether each type that is seen joins the result list.
  bool listsTypes;
  /// Where an error goes.
  MlirLocation place;
} TypeReplacer;

/// In `pairs`, each type is followed by its replacement, which is not looked into. Release the
/// result with `mapClear(&replacer.outcomes)`.
TypeReplacer typeReplacerFor(TypeList pairs);

/// Begins the result list, and returns a replacer that only fills it.
TypeReplacer typeReplacerThatLists(void);

/// After an error these return what they were given. Numbers and strings keep their types.
MlirType replaceInType(TypeReplacer *replacer, MlirType type);
MlirAttribute replaceInAttribute(TypeReplacer *replacer, MlirAttribute attribute);

#endif
