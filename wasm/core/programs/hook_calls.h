// The machine's side of `evaluate` hooks. Values go out as JSON and come back as literals, so that
// the context keeps none of them.

#ifndef MLIR_LAB_CORE_PROGRAMS_HOOK_CALLS_H
#define MLIR_LAB_CORE_PROGRAMS_HOOK_CALLS_H

#include "core/machine/image.h"
#include "core/programs/own_ops.h"

void bindHookSite(Image *image, const HookSite *site);

#endif
