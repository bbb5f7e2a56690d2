import { refineViews } from "../building/bundled-views.ts";
import type * as ods from "../building/ods/llvm.generated.ts";
import { withRegionShape } from "../building/regions.ts";
import { FunctionType } from "../ir/llvm-types.ts";

export * from "../building/ods/llvm.generated.ts";
export * from "../ir/llvm-types.ts";

/** Among the `rawConstantIndices` of a `getelementptr`, stands for its next dynamic index. */
export const kDynamicIndex = -(2 ** 31);

function parametersOf({ functionType: { value: type } }: ods.LLVMFuncOp) {
  if (type instanceof FunctionType) return type.inputs;
  throw new TypeError(`the type of an llvm.func must be an !llvm.func, not ${type}`);
}

refineViews({ "llvm.func": withRegionShape(parametersOf, () => "llvm.return") });
