import { refineViews } from "../building/bundled-views.ts";
import { withRegionShape } from "../building/regions.ts";

export * from "../building/ods/memref.generated.ts";

refineViews({ "memref.generic_atomic_rmw": withRegionShape((op) => [op.result.type]) });
