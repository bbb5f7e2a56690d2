#include "core/evaluation/fast_math.h"

#include "capi/Folding.h"
#include "core/ir/navigation.h"

/// In the order of their bits.
static const char *const flagNames[] = {"reassoc", "nsz",  "arcp", "contract",
                                        "afn",     "nnan", "ninf"};

unsigned fastMathFlagsOf(MlirOperation op) {
  MlirAttribute attribute = attributeOf(op, "fastmath");
  if (!attribute.ptr)
    return 0;
  unsigned flags = 0;
  for (unsigned i = 0; i < sizeof flagNames / sizeof *flagNames; ++i)
    if (mlirArithAttrHasFlag(attribute, stringRef(flagNames[i])))
      flags |= 1U << i;
  return flags;
}

const char *fastMathFlagName(unsigned flags) { return flagNames[__builtin_ctz(flags)]; }

/// No address is odd, so these keys are free.
enum { POISON_KEY = 1, NAN_KEY = 3 };

static uint64_t keyOf(MlirAttribute value) {
  if (!value.ptr)
    return POISON_KEY;
  return mlirAttributeIsNaN(value) ? NAN_KEY : pointerKey(value.ptr);
}

Liberty firstAddedLiberty(const Liberties *granted, const Liberties *taken) {
  Liberty added = {0};
  if (taken->count == 0)
    return added;
  Map flagsOf = {0};
  FOR_EACH (liberty, *granted)
    mapSet(&flagsOf, keyOf(liberty->value),
           mapGet(&flagsOf, keyOf(liberty->value)) | liberty->flags);
  // Poison stands for any value, and no flag can make it worse.
  FOR_EACH (liberty, *taken) {
    unsigned allowed = mapGet(&flagsOf, keyOf(liberty->value)) | mapGet(&flagsOf, POISON_KEY);
    if (liberty->value.ptr && !added.flags)
      added = (Liberty){.op = liberty->op, .flags = liberty->flags & ~allowed};
  }
  mapClear(&flagsOf);
  return added;
}

/// The loose ops that a value is computed from, as far as that is plain arithmetic.
typedef struct Ancestry {
  Liberties liberties;
  /// It also depends on a call, a region or a branch, which may have any flags.
  bool isOpen;
} Ancestry;

static Ancestry ancestryOf(MlirValue root, MlirOperation function) {
  Ancestry ancestry = {0};
  Map seen = {0};
  VECTOR(MlirValue) pending = {0};
  PUSH(pending, root);
  while (pending.count > 0) {
    MlirValue value = pending.data[--pending.count];
    MlirOperation op = definingOperation(value);
    if (!op.ptr) {
      ancestry.isOpen |= mlirBlockArgumentGetOwner(value).ptr != bodyOf(function).ptr;
    } else if (isNamed(op, "func.call") || mlirOperationGetNumRegions(op) > 0) {
      ancestry.isOpen = true;
    } else if (!mapGet(&seen, pointerKey(op.ptr))) {
      mapSet(&seen, pointerKey(op.ptr), 1);
      Liberty liberty = {.op = op, .flags = fastMathFlagsOf(op) & LOOSE_FLAGS};
      if (liberty.flags)
        PUSH(ancestry.liberties, liberty);
      FOR_OPERANDS (operand, op)
        PUSH(pending, operand);
    }
  }
  mapClear(&seen);
  free(pending.data);
  return ancestry;
}

Liberty firstSpreadLiberty(MlirOperation before, MlirOperation after) {
  Liberty spread = {0};
  MlirOperation oldEnd = mlirBlockGetTerminator(bodyOf(before));
  MlirOperation newEnd = mlirBlockGetTerminator(bodyOf(after));
  if (!isNamed(oldEnd, "func.return") || !isNamed(newEnd, "func.return"))
    return spread;
  FOR_OPERANDS (result, newEnd) {
    Ancestry was = ancestryOf(mlirOperationGetOperand(oldEnd, resultIndex), before);
    Ancestry is = ancestryOf(result, after);
    unsigned allowed = was.isOpen ? LOOSE_FLAGS : 0;
    FOR_EACH (liberty, was.liberties)
      allowed |= liberty->flags;
    FOR_EACH (liberty, is.liberties)
      if (!spread.flags)
        spread = (Liberty){.op = liberty->op, .flags = liberty->flags & ~allowed};
    free(was.liberties.data);
    free(is.liberties.data);
  }
  return spread;
}
