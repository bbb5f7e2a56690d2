// Adding what a conversion needs to a pattern set.

#include "core/boundary/exports.h"
#include "core/conversion/converters.h"
#include "core/ir/context.h"
#include "core/patterns/pattern_set.h"

void labPatternSetMarkForConversion(PatternSet *set, CallbackId typeConverter, bool mayRecurse) {
  for (size_t i = set->firstOfLast; i < set->patterns.count; ++i) {
    Pattern *pattern = set->patterns.data[i];
    pattern->isConversion = true;
    pattern->typeConverter = typeConverter;
    pattern->mayRecurse = mayRecurse;
  }
}

void labPatternSetAddStructural(PatternSet *set, CallbackId typeConverter) {
  loadDialectOfName(stringRef("func.func"));
  loadDialectOfName(stringRef("cf.br"));
  loadDialectOfName(stringRef("scf.for"));
  PUSH(set->structural, converterCreate(typeConverter));
}
