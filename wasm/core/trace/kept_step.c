#include "core/trace/kept_step.h"

#include "capi/Uses.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/origins.h"
#include "core/modules/modules.h"
#include "core/support/map.h"
#include "core/trace/stable_names.h"

static size_t wantedStep = SIZE_MAX;
static MlirOperation copy;
static VECTOR(KeptOperation) operations;

/// Positions in `operations`, counted from 1; and identifiers.
static Map byOperation;
static Map byNode;
static Map valueNames;

void labTraceKeepStep(uint32_t steps) { wantedStep = steps; }

static void keepName(MlirValue original, MlirValue kept) {
  mapSet(&valueNames, pointerKey(kept.ptr), (uintptr_t)stableValueIdentifier(original).ptr);
}

static void keepFacts(MlirOperation original, MlirOperation kept) {
  NodeId id = nodeOfOperation(original);
  PUSH(operations, (KeptOperation){kept, id, nodeAt(id)->origin});
  mapSet(&byOperation, pointerKey(kept.ptr), operations.count);
  mapSet(&byNode, id, operations.count);
  FOR_RESULTS (result, original)
    keepName(result, mlirOperationGetResult(kept, resultIndex));
  FOR_REGIONS (region, original) {
    MlirBlock keptBlock = mlirRegionGetFirstBlock(mlirOperationGetRegion(kept, regionIndex));
    FOR_BLOCKS (block, region) {
      FOR_ARGUMENTS (argument, block)
        keepName(argument, mlirBlockGetArgument(keptBlock, argumentIndex));
      MlirOperation keptNested = mlirBlockGetFirstOperation(keptBlock);
      FOR_OPERATIONS (nested, block) {
        keepFacts(nested, keptNested);
        keptNested = mlirOperationGetNextInBlock(keptNested);
      }
      keptBlock = mlirBlockGetNextInRegion(keptBlock);
    }
  }
}

void keptStepOffer(size_t steps, MlirOperation root) {
  if (steps != wantedStep || copy.ptr)
    return;
  copy = mlirOperationCloneWithUses(root);
  keepFacts(root, copy);
}

MlirOperation labTraceTakeKeptStep(MlirStringRef file, IntList places) {
  for (const int32_t *at = places.data; at < places.data + places.count; at += 3)
    setOrigin(operations.data[mapGet(&byNode, at[0]) - 1].op.ptr,
              mlirLocationFileLineColGet(theContext, file, at[1], at[2]));
  return adoptModule(copy);
}

bool keptStepIs(MlirOperation module) { return module.ptr == copy.ptr; }

const KeptOperation *keptOperation(MlirOperation op) {
  return &operations.data[mapGet(&byOperation, pointerKey(op.ptr)) - 1];
}

MlirStringRef keptValueName(MlirValue value) {
  return mlirIdentifierStr(
      (MlirIdentifier){(void *)(uintptr_t)mapGet(&valueNames, pointerKey(value.ptr))});
}
