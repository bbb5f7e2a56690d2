import { type BuildOptions, contextOf } from "../building/arguments.ts";
import { refineViews } from "../building/bundled-views.ts";
import * as ods from "../building/ods/tensor.generated.ts";
import type { OpView, ResultOf } from "../building/op-view.ts";
import { indexTypes, withRegionShape } from "../building/regions.ts";
import type { BuiltValue } from "../building/value-builders.ts";
import { blaming, expectArray, expectInteger } from "../diagnostics/errors.ts";
import type { Builder } from "../ir/builder.ts";
import { RankedTensorType } from "../ir/shaped-types.ts";
import type { TypeLike } from "../ir/type.ts";
import type { ValueLike } from "../ir/value.ts";

export * from "../building/ods/tensor.generated.ts";

const indicesOfResult = withRegionShape(({ result: { type } }: OpView) => {
  if (type instanceof RankedTensorType) return indexTypes(type.rank);
  throw new TypeError(`the result must be a ranked tensor, not ${type}`);
});

refineViews({ "tensor.generate": indicesOfResult, "tensor.pad": indicesOfResult });

const isStatic = (size: unknown): size is number | bigint =>
  typeof size === "number" || typeof size === "bigint";

/** `tensor.empty`: a tensor with unspecified contents. A size is a number, or an `index` value. */
export function empty<Result extends BuiltValue = ResultOf<ods.EmptyOp>>(
  b: Builder,
  sizes: readonly (number | bigint | ValueLike)[],
  elementType: TypeLike,
  options?: BuildOptions,
): Result {
  const context = contextOf(b, "tensor.empty");
  const shape = blaming("sizes", "tensor.empty", () =>
    Array.from(expectArray(sizes, "this"), (size) =>
      isStatic(size)
        ? expectInteger(Number(size), 0, Number.MAX_SAFE_INTEGER, "a size")
        : RankedTensorType.dynamic,
    ),
  );
  const element = blaming("elementType", "tensor.empty", () => context.texts.type(elementType));
  const dynamicSizes = sizes.filter((size): size is ValueLike => !isStatic(size));
  return ods.empty<Result>(b, RankedTensorType.get(context, shape, element), dynamicSizes, options);
}
