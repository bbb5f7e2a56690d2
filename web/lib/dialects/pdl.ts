import {
  type BuildOptions,
  contextOf,
  operandsFrom,
  type ValuesLike,
} from "../building/arguments.ts";
import * as ods from "../building/ods/pdl.generated.ts";
import type { ResultOf } from "../building/op-view.ts";
import type { RegionBody } from "../building/regions.ts";
import { expectOptions } from "../diagnostics/errors.ts";
import type { Builder } from "../ir/builder.ts";
import type { TypeLike } from "../ir/type.ts";
import type { ValueLike } from "../ir/value.ts";

export * from "../building/ods/pdl.generated.ts";

/** `pdl.type`: any type, or the given one. */
export function type(
  b: Builder,
  constantType?: TypeLike,
  options?: BuildOptions,
): ResultOf<ods.TypeOp> {
  return ods.type(b, { constantType, ...options });
}

/** `pdl.types`: any list of types, or the given one. */
export function types(
  b: Builder,
  constantTypes?: readonly TypeLike[],
  options?: BuildOptions,
): ResultOf<ods.TypesOp> {
  return ods.types(b, { constantTypes, ...options });
}

/** `pdl.operand`: any value, or one of the type that a `pdl.type` stands for. */
export function operand(
  b: Builder,
  valueType?: ValueLike,
  options?: BuildOptions,
): ResultOf<ods.OperandOp> {
  return ods.operand(b, { valueType, ...options });
}

/** `pdl.operands`: any list of values, or one of the types that a `pdl.types` stands for. */
export function operands(
  b: Builder,
  valueType?: ValueLike,
  options?: BuildOptions,
): ResultOf<ods.OperandsOp> {
  return ods.operands(b, { valueType, ...options });
}

export interface OperationOptions extends Pick<BuildOptions, "loc"> {
  operands?: ValuesLike | undefined;
  /** The `!pdl.attribute` for each attribute of the op that is matched or made. */
  attributes?: Readonly<Record<string, ValueLike>> | undefined;
  types?: ValuesLike | undefined;
}

/** `pdl.operation`: matches an op, or in a rewrite makes one. Without a name it matches any. */
export function operation(
  b: Builder,
  opName?: string,
  options: OperationOptions = {},
): ResultOf<ods.OperationOp> {
  expectOptions(options, ["operands", "attributes", "types", "loc"], "pdl.operation");
  const { attributes = {}, loc } = options;
  return ods.operation(
    b,
    options.operands ?? [],
    Object.values(attributes),
    Object.keys(attributes),
    options.types,
    { opName, loc },
  );
}

export interface RewriteOptions extends BuildOptions {
  /** For a rewrite function: its arguments after the root. */
  externalArgs?: ValuesLike | undefined;
}

/** `pdl.rewrite`, with a body or with the name of a registered rewrite function. */
export function rewrite<B extends Builder = Builder>(
  b: B,
  root: ValueLike | undefined,
  body: RegionBody<[], B> | string,
  options: RewriteOptions = {},
): ods.RewriteOp {
  const { externalArgs, ...rest } = options;
  if (typeof body === "string")
    return ods.rewrite(b, externalArgs, undefined, { root, name: body, ...rest });
  return ods.rewrite(b, externalArgs, body, { root, ...rest });
}

/** `pdl.replace`: replaces an op with another op, or with values. */
export function replace(
  b: Builder,
  op: ValueLike,
  replacement: ValuesLike,
  options?: BuildOptions,
): ods.ReplaceOp {
  const { texts } = contextOf(b, "pdl.replace");
  const values = operandsFrom(replacement, "replacement", "pdl.replace");
  const isOperation = values.length === 1 && values[0]?.type === texts.type("!pdl.operation");
  if (isOperation) return ods.replace(b, op, [], { replOperation: values[0], ...options });
  return ods.replace(b, op, values, options);
}
