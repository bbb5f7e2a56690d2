import { refineViews } from "../building/bundled-views.ts";
import type * as ods from "../building/ods/linalg.generated.ts";
import { typesOf, withRegionShape } from "../building/regions.ts";
import { MemRefType, RankedTensorType } from "../ir/shaped-types.ts";
import type { Type } from "../ir/type.ts";
import type { Value } from "../ir/value.ts";

export * from "../building/ods/linalg.generated.ts";

function elementTypesOf(operands: readonly Value[]): Type[] {
  return typesOf(operands).map((type) =>
    type instanceof RankedTensorType || type instanceof MemRefType ? type.elementType : type,
  );
}

refineViews({
  "linalg.generic": withRegionShape((op) => elementTypesOf(op.operands)),
  "linalg.map": withRegionShape((op: ods.MapOp) => elementTypesOf(op.inputs)),
  "linalg.reduce": withRegionShape((op) => elementTypesOf(op.operands)),
});
