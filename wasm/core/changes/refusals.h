// Saying no to a change, at the place that asked for it.

#ifndef MLIR_LAB_CORE_CHANGES_REFUSALS_H
#define MLIR_LAB_CORE_CHANGES_REFUSALS_H

#include "core/boundary/diagnostics.h"
#include "core/ir/navigation.h"

/// A place in a PDL rewrite. All null while JavaScript or upstream makes the changes.
typedef struct Site {
  MlirLocation place;
  MlirIdentifier pattern;
  MlirOperation root;
} Site;

/// Makes `inner` the site of all changes from now on, and returns the one before.
Site siteSwitch(Site inner);
MlirLocation placeOfSite(void);

/// Reports a refused change, as "cannot ..." in the format of textFormat, and returns false.
/// In a PDL rewrite the error names the pattern and stands at its site; otherwise at `about`.
bool refuseChange(DiagnosticCode code, MlirOperation about, const char *format, ...);

#endif
