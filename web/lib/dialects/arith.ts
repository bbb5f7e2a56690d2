import { type BuildOptions, contextOf } from "../building/arguments.ts";
import { type ConstantValue, constantAttribute } from "../building/constants.ts";
import * as ods from "../building/ods/arith.generated.ts";
import type { ResultOf } from "../building/op-view.ts";
import type { BuiltValue } from "../building/value-builders.ts";
import { blaming, expectOptions } from "../diagnostics/errors.ts";
import { Attribute } from "../ir/attribute.ts";
import type { Builder } from "../ir/builder.ts";
import type { TypeLike } from "../ir/type.ts";

export * from "../building/ods/arith.generated.ts";
export type { ConstantValue };

export interface ConstantOptions extends BuildOptions {
  /** Truncate an integer that does not fit the type, where otherwise that is an error. */
  wrap?: boolean | undefined;
}

/** `arith.constant`: an integer, a float, or a tensor or vector of them. */
export function constant<Result extends BuiltValue = ResultOf<ods.ConstantOp>>(
  b: Builder,
  type: TypeLike,
  value: ConstantValue,
  options?: ConstantOptions,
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
  options?: ConstantOptions,
): BuiltValue {
  if (first instanceof Attribute) return ods.constant(b, first, second as BuildOptions);
  const { texts } = contextOf(b, "arith.constant");
  const type = blaming("type", "arith.constant", () => texts.type(first));
  const value = blaming("value", "arith.constant", () =>
    constantAttribute(type, second as ConstantValue, options?.wrap),
  );
  if (options === undefined) return ods.constant(b, value);
  expectOptions(options, ["wrap", "attributes", "loc"], "arith.constant");
  return ods.constant(b, value, { attributes: options.attributes, loc: options.loc });
}
