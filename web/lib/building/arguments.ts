// Reading the arguments of builders, with messages that name the op and the argument.

import { blaming, describeValue } from "../diagnostics/errors.ts";
import type { AttributeLike } from "../ir/attribute-builders.ts";
import { Builder } from "../ir/builder.ts";
import type { Context } from "../ir/context.ts";
import type { Location } from "../ir/location.ts";
import type { TypeLike } from "../ir/type.ts";
import { asValue, asValues, Value, type ValueLike } from "../ir/value.ts";

/** A list of operands. An op stands for all its results, and one value for a list of one. */
export type ValuesLike = ValueLike | readonly ValueLike[];

export interface BuildOptions {
  /** Default: the builder's `loc`. */
  loc?: Location | undefined;
  /** Further attributes, which ODS does not list. */
  attributes?: Readonly<Record<string, AttributeLike | undefined>> | undefined;
}

export interface InferringBuildOptions extends BuildOptions {
  /** The result types, in place of the inferred ones. */
  results?: readonly TypeLike[] | undefined;
}

export function contextOf(builder: Builder, op: string): Context {
  if (builder instanceof Builder) return builder.context;
  throw new TypeError(
    `the first argument of ${op} must be a Builder, not ${describeValue(builder)}`,
  );
}

export function operandFrom(given: unknown, name: string, op: string): Value {
  return given instanceof Value ? given : blaming(name, op, () => asValue(given as ValueLike));
}

export function operandsFrom(given: unknown, name: string, op: string): readonly Value[] {
  return given === undefined ? [] : blaming(name, op, () => asValues(given as ValuesLike));
}

/** A list that is left out is empty. */
export function listFrom(given: unknown, name: string, op: string): unknown[] {
  if (given === undefined) return [];
  if (Array.isArray(given)) return [...given];
  throw new TypeError(`'${name}' of ${op}: expected an array, not ${describeValue(given)}`);
}
