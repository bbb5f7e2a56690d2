import { type BuildOptions, blaming, contextOf } from "../building/arguments.ts";
import { type ConstantValue, constantAttribute } from "../building/constants.ts";
import * as ods from "../building/ods/arith.generated.ts";
import type { ResultOf } from "../building/op-view.ts";
import type { BuiltValue } from "../building/value-builders.ts";
import { Attribute } from "../ir/attribute.ts";
import type { Builder } from "../ir/builder.ts";
import type { TypeLike } from "../ir/type.ts";

export * from "../building/ods/arith.generated.ts";
export type { ConstantValue };

/** `arith.constant`: an integer, a float, or a tensor or vector of them. */
export function constant<Result extends BuiltValue = ResultOf<ods.ConstantOp>>(
  b: Builder,
  type: TypeLike,
  value: ConstantValue,
  options?: BuildOptions,
): Result;
/** `arith.constant` with the value and the type of an attribute. */
export function constant<Result extends BuiltValue = ResultOf<ods.ConstantOp>>(
  b: Builder,
  value: Attribute,
  options?: BuildOptions,
): Result;
export function constant(
  b: Builder,
  first: TypeLike | Attribute,
  second?: ConstantValue | BuildOptions,
  options?: BuildOptions,
): BuiltValue {
  if (first instanceof Attribute) return ods.constant(b, first, second as BuildOptions);
  const { texts } = contextOf(b, "arith.constant");
  const type = blaming("type", "arith.constant", () => texts.type(first));
  const value = blaming("value", "arith.constant", () =>
    constantAttribute(type, second as ConstantValue),
  );
  return ods.constant(b, value, options);
}
