// Everything that JavaScript can call. Each prototype in exports/ is written there once;
// scripts/engine/exports.ts derives from it a C thunk, which resolves handles and refuses stale
// ones, and a typed TypeScript function. Upstream's own functions are listed where they need no
// guard, or where the class that calls them is the guard. A MlirContext parameter is filled in by
// the thunk.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_H

#include "core/boundary/exports/builders.h"
#include "core/boundary/exports/checking.h"
#include "core/boundary/exports/context.h"
#include "core/boundary/exports/conversion.h"
#include "core/boundary/exports/definitions.h"
#include "core/boundary/exports/interfaces.h"
#include "core/boundary/exports/irdl.h"
#include "core/boundary/exports/queries.h"
#include "core/boundary/exports/rewriting.h"
#include "core/boundary/exports/structure.h"
#include "core/boundary/exports/tools.h"
#include "core/boundary/exports/types_and_attributes.h"

#endif
