// Whether an op has a trait or an interface, by its name in ODS or in C++.

#include "capi/TraitNames.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/queries/effects.h"
#include "core/support/map.h"

enum { MOST_MEMBERS = 4, FARTHEST_TRAIT = 3 };

/// A name in ODS that C++ lacks. An op has it if it has all its members.
typedef struct OdsTrait {
  const char *name;
  const char *members[MOST_MEMBERS];
  /// C++ has no trait for `NoMemoryEffect`: it is an empty list of effects.
  bool listsNoEffect;
} OdsTrait;

static const OdsTrait odsTraits[] = {
    {"AlwaysSpeculatable", .members = {"AlwaysSpeculatableImplTrait"}},
    {"Commutative", .members = {"IsCommutative"}},
    {"ElementwiseMappable",
     .members = {"Elementwise", "Scalarizable", "Vectorizable", "Tensorizable"}},
    {"GraphRegionNoTerminator",
     .members = {"NoTerminator", "SingleBlock", "RegionKindInterface", "HasOnlyGraphRegion"}},
    {"Idempotent", .members = {"IsIdempotent"}},
    {"Involution", .members = {"IsInvolution"}},
    {"IsolatedFromAbove", .members = {"IsIsolatedFromAbove"}},
    {"LinalgStructuredInterface", .members = {"LinalgOp"}},
    {"MemoryEffectsOpInterface", .members = {"MemoryEffectOpInterface"}},
    {"NoMemoryEffect", .listsNoEffect = true},
    {"Pure", .members = {"AlwaysSpeculatableImplTrait"}, .listsNoEffect = true},
    {"RecursiveMemoryEffects", .members = {"HasRecursiveMemoryEffects"}},
    {"RecursivelySpeculatable", .members = {"RecursivelySpeculatableImplTrait"}},
    {"Symbol", .members = {"SymbolOpInterface"}},
    {"Terminator", .members = {"IsTerminator"}},
};

/// Upstream's names come first, and those of ODS follow.
static size_t countNames(void) {
  return mlirGetNumNamedTraits() + (sizeof odsTraits / sizeof *odsTraits);
}

static MlirStringRef nameAt(size_t position) {
  size_t native = mlirGetNumNamedTraits();
  return position < native ? mlirNamedTraitGetName(position)
                           : stringRef(odsTraits[position - native].name);
}

static bool reportUnknownTrait(MlirOperation op, MlirStringRef name) {
  MlirStringRef nearest = {0};
  unsigned least = FARTHEST_TRAIT + 1;
  for (size_t i = 0; i < countNames(); ++i) {
    MlirStringRef known = nameAt(i);
    unsigned distance = mlirStringRefEditDistance(known, name);
    // "FunctionOp" and "LoopLike" are far from the names that they begin.
    if (distance > FARTHEST_TRAIT && name.length > FARTHEST_TRAIT && known.length > name.length &&
        memcmp(known.data, name.data, name.length) == 0)
      distance = FARTHEST_TRAIT;
    if (distance < least) {
      least = distance;
      nearest = known;
    }
  }
  DiagnosticCode code = CODE_WITH("unknown-trait", {"name", name});
  if (nearest.data)
    return reportError(code, placeOf(op), "no trait or interface is named '%S'; did you mean '%S'?",
                       name, nearest);
  return reportError(code, placeOf(op),
                     "no trait or interface is named '%S'; name one that takes no parameters, as "
                     "in 'Commutative' or 'FunctionOpInterface'",
                     name);
}

bool labOperationHasTrait(MlirOperation op, MlirIdentifier name) {
  static Map positions;
  if (positions.count == 0)
    for (size_t i = 0; i < countNames(); ++i)
      mapSet(&positions, pointerKey(identifier(nameAt(i)).ptr), i + 1);
  size_t found = mapGet(&positions, pointerKey(name.ptr));
  if (found == 0)
    return reportUnknownTrait(op, mlirIdentifierStr(name));
  if (found <= mlirGetNumNamedTraits())
    return mlirOperationHasNamedTrait(op, found - 1);

  const OdsTrait *trait = &odsTraits[found - 1 - mlirGetNumNamedTraits()];
  for (size_t i = 0; i < MOST_MEMBERS && trait->members[i]; ++i)
    if (!labOperationHasTrait(op, identifier(stringRef(trait->members[i]))))
      return false;
  return !trait->listsNoEffect || (effectsCanBeAsked(op) && mlirOperationListsNoEffect(op));
}
