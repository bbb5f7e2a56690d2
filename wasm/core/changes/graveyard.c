#include "core/changes/graveyard.h"

#include "core/ir/context.h"
#include "core/ir/navigation.h"

/// A module that exists only while something is buried.
static MlirOperation graveyard;

MlirOperation nearestOperation(HandleKind kind, void *object) {
  switch (kind) {
  case HandleOperation:
    return (MlirOperation){object};
  case HandleRegion:
    return mlirRegionGetParentOperation((MlirRegion){object});
  case HandleBlock:
    return mlirBlockGetParentOperation((MlirBlock){object});
  case HandleValue:
    break;
  }
  return ownerOfValue((MlirValue){object});
}

static bool isBuried(HandleKind kind, void *object) {
  return graveyardHolds(nearestOperation(kind, object));
}

static MlirOperation openGraveyard(void) {
  if (!graveyard.ptr) {
    graveyard = mlirModuleGetOperation(mlirModuleCreateEmpty(mlirLocationUnknownGet(theContext)));
    handlesWithhold(isBuried);
  }
  return graveyard;
}

MlirBlock graveyardBlock(void) { return bodyOf(openGraveyard()); }
MlirRegion graveyardRegion(void) { return mlirOperationGetRegion(openGraveyard(), 0); }

bool graveyardHolds(MlirOperation op) { return graveyard.ptr && topOf(op).ptr == graveyard.ptr; }

void graveyardEmpty(void) {
  if (!graveyard.ptr)
    return;
  mlirOperationDestroy(graveyard);
  graveyard = NO_OPERATION;
  handlesWithhold(NULL);
}
