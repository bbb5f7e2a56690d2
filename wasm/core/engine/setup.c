// Joins the layers in a new instance.

#include "core/boundary/exports.h"
#include "core/dialects/models.h"
#include "core/ir/context.h"

void labContextCreate(bool allowUnregisteredDialects) {
  contextCreate(allowUnregisteredDialects, attachModelsOf);
}
