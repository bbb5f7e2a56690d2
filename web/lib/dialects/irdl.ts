import { type BuildOptions, contextOf, listFrom } from "../building/arguments.ts";
import * as ods from "../building/ods/irdl.generated.ts";
import type { ResultOf } from "../building/op-view.ts";
import { expectOptions } from "../diagnostics/errors.ts";
import type { Attribute } from "../ir/attribute.ts";
import type { SymbolLike } from "../ir/attribute-codecs.ts";
import type { Builder } from "../ir/builder.ts";
import { ArrayAttr, StringAttr } from "../ir/builtin-attributes.ts";
import type { TypeLike } from "../ir/type.ts";
import type { ValueLike } from "../ir/value.ts";

export * from "../building/ods/irdl.generated.ts";

/** `irdl.is`: exactly this type or attribute. A string is the text of a type. */
export function is(
  b: Builder,
  expected: TypeLike | Attribute,
  options?: BuildOptions,
): ResultOf<ods.IsOp> {
  const { texts } = contextOf(b, "irdl.is");
  return ods.is(b, typeof expected === "string" ? texts.type(expected) : expected, options);
}

/** `irdl.base`: any type or attribute of a kind: "!builtin.integer", or one that IRDL defines. */
export function base(b: Builder, kind: SymbolLike, options?: BuildOptions): ResultOf<ods.BaseOp> {
  const isName = typeof kind === "string" && /^[!#]/.test(kind);
  return ods.base(b, { ...(isName ? { baseName: kind } : { baseRef: kind ?? null }), ...options });
}

/** The constraint on one operand or result, on one that may be absent, or on any number. */
export type Constraint = ValueLike | { optional: ValueLike } | { variadic: ValueLike };

/** A list of constraints, or the same by the names that become accessors. */
export type Entries<Entry> = readonly Entry[] | Readonly<Record<string, Entry>>;

function withNames<Entry>(
  b: Builder,
  entries: Entries<Entry>,
  options: BuildOptions | undefined,
): [readonly Entry[], BuildOptions | undefined] {
  if (!entries || Object.getPrototypeOf(entries) !== Object.prototype) {
    return [entries as readonly Entry[], options];
  }
  const context = contextOf(b, "irdl");
  const names = Object.keys(entries).map((name) => StringAttr.get(context, name));
  const attributes = { ...options?.attributes, names: ArrayAttr.get(context, names) };
  return [Object.values(entries), { ...options, attributes }];
}

function split(constraints: readonly Constraint[], op: string): [ValueLike[], string] {
  const parts = listFrom(constraints, "constraints", op).map((constraint) => {
    const { optional, variadic } = (constraint ?? {}) as Record<string, ValueLike | undefined>;
    const variadicity = optional ? "optional" : variadic ? "variadic" : "single";
    return { value: optional ?? variadic ?? (constraint as ValueLike), variadicity };
  });
  const variadicities = parts.map(({ variadicity }) => variadicity).join();
  return [parts.map(({ value }) => value), `#irdl<variadicity_array[${variadicities}]>`];
}

/** `irdl.operands`: the operands of the op that is being defined. */
export function operands(
  b: Builder,
  constraints: Entries<Constraint>,
  options?: BuildOptions,
): ods.OperandsOp {
  const [list, all] = withNames(b, constraints, options);
  return ods.operands(b, ...split(list, "irdl.operands"), all);
}

/** `irdl.results`: the results of the op that is being defined. */
export function results(
  b: Builder,
  constraints: Entries<Constraint>,
  options?: BuildOptions,
): ods.ResultsOp {
  const [list, all] = withNames(b, constraints, options);
  return ods.results(b, ...split(list, "irdl.results"), all);
}

/** `irdl.regions`: the regions of the op that is being defined. */
export function regions(
  b: Builder,
  constraints: Entries<ValueLike> | Parameters<typeof ods.regions>[1],
  options?: BuildOptions,
): ods.RegionsOp {
  return ods.regions(b, ...withNames(b, constraints as Entries<ValueLike>, options));
}

/** `irdl.parameters`: the parameters of the type or attribute that is being defined. */
export function parameters(
  b: Builder,
  constraints: Entries<ValueLike> | Parameters<typeof ods.parameters>[1],
  options?: BuildOptions,
): ods.ParametersOp {
  return ods.parameters(b, ...withNames(b, constraints as Entries<ValueLike>, options));
}

/** `irdl.attributes`: the attributes of the op that is being defined, by name. */
export function attributes(
  b: Builder,
  constraints: Readonly<Record<string, ValueLike>>,
  options?: BuildOptions,
): ods.AttributesOp {
  expectOptions(constraints, Object.keys(constraints ?? {}), "irdl.attributes");
  return ods.attributes(b, Object.values(constraints), Object.keys(constraints), options);
}
