// Joins the layers in a new instance.

#include "core/boundary/exports.h"
#include "core/dialects/callbacks.h"
#include "core/dialects/models.h"
#include "core/drivers/canonicalization.h"
#include "core/ir/context.h"

void labContextCreate(bool allowUnregisteredDialects) {
  setUpDefinedDialects(addCanonicalizations);
  contextCreate(allowUnregisteredDialects, attachModelsOf);
}
