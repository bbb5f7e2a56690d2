#include "core/ir/validity.h"

#include "core/ir/printing.h"
#include "core/support/map.h"

/// A job parses, rewrites, runs passes and prints. Each of these needs valid IR; one check will do.
static Map knownValid;

void rememberValid(MlirOperation op) {
  mapSet(&knownValid, pointerKey(op.ptr), 1);
  forgetValueNames();
}

void forgetValidityOf(MlirOperation op) { mapRemove(&knownValid, pointerKey(op.ptr)); }

void forgetValidity(void) {
  if (knownValid.count > 0)
    mapClear(&knownValid);
}

bool isKnownValid(MlirOperation op) { return mapGet(&knownValid, pointerKey(op.ptr)) != 0; }
