import { type BuildOptions, contextOf, type ValuesLike } from "../building/arguments.ts";
import { refineViews } from "../building/bundled-views.ts";
import * as ods from "../building/ods/func.generated.ts";
import { type RegionBody, typesOf } from "../building/regions.ts";
import type { BuiltValue } from "../building/value-builders.ts";
import { blaming, expectOptions, expectType } from "../diagnostics/errors.ts";
import type { Attribute } from "../ir/attribute.ts";
import type { SymbolLike } from "../ir/attribute-codecs.ts";
import type { Block } from "../ir/block.ts";
import type { Builder } from "../ir/builder.ts";
import { FunctionType } from "../ir/builtin-types.ts";
import type { Type, TypeLike } from "../ir/type.ts";
import type { BlockArgument, Value } from "../ir/value.ts";

export * from "../building/ods/func.generated.ts";

/** `func.func`: a function, or without a body its declaration. */
export class FuncOp extends ods.FuncOp {
  get type(): FunctionType {
    const type = this.functionType.value;
    if (type instanceof FunctionType) return type;
    throw new TypeError(`the type of a func.func must be a function type, not ${type}`);
  }

  /** Undefined for a declaration. */
  get entryBlock(): Block | undefined {
    return this.body.blocks[0];
  }

  get arguments(): readonly BlockArgument[] {
    return this.entryBlock?.arguments ?? [];
  }

  override entryArgumentTypes(): readonly Type[] {
    return this.type.inputs;
  }

  override terminate(builder: Builder, _region: number, values: readonly Value[]): void {
    ods.return_(builder, values);
  }
}

refineViews({ "func.func": () => FuncOp });

export interface FuncOptions extends BuildOptions {
  symVisibility?: "public" | "private" | "nested" | undefined;
}

export interface FromFunctionOptions extends FuncOptions {
  /** The result types, in place of those of what the function returns. */
  results?: readonly TypeLike[] | undefined;
}

/** `func.func` of a known type, such as "(i32) -> i32". Without a body it is a declaration. */
export const func = ods.func as <
  Args extends BuiltValue[] = BlockArgument[],
  B extends Builder = Builder,
>(
  ...args: Parameters<typeof ods.func<Args, B>>
) => FuncOp;

/** Makes a `func.func` whose body `body` builds, and which returns what `body` returns. */
export function fromFunction<
  Args extends BuiltValue[] = BlockArgument[],
  B extends Builder = Builder,
>(
  b: B,
  name: string,
  inputs: readonly TypeLike[],
  body: RegionBody<Args, B>,
  options: FromFunctionOptions = {},
): FuncOp {
  const what = "func.fromFunction";
  const context = contextOf(b, what);
  expectOptions(options, ["results", "symVisibility", "attributes", "loc"], what);
  const { results, ...rest } = options;
  const inputTypes = blaming("inputs", what, () => context.texts.types(inputs));
  expectType(body, "function", `the body of ${what}`);
  const op = func(b, name, FunctionType.get(context, inputTypes, results ?? []), body, rest);
  if (results) return op;

  const exit = op.body.blocks
    .map(({ terminator }) => terminator)
    .find((last) => last?.name === "func.return");
  op.functionType = FunctionType.get(context, inputTypes, typesOf(exit?.operands ?? []));
  return op;
}

/** `func.call` of a function at hand, which gives the result types. */
export function call(
  b: Builder,
  callee: ods.FuncOp,
  operands?: ValuesLike,
  options?: BuildOptions,
): ods.CallOp;
/** `func.call` of a function by its name. */
export function call(
  b: Builder,
  resultTypes: readonly TypeLike[],
  callee: SymbolLike | Attribute,
  operands?: ValuesLike,
  options?: BuildOptions,
): ods.CallOp;
export function call(
  b: Builder,
  first: ods.FuncOp | readonly TypeLike[],
  ...rest: unknown[]
): ods.CallOp {
  const args = first instanceof FuncOp ? [first.type.results, first, ...rest] : [first, ...rest];
  return ods.call(...([b, ...args] as Parameters<typeof ods.call>));
}
