import { bundledViews } from "../building/op-views.ts";
import { withRegionShape } from "../building/regions.ts";

export * from "../building/ods/memref.generated.ts";

bundledViews.extend({ "memref.generic_atomic_rmw": withRegionShape((op) => [op.result.type]) });
