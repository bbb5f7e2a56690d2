// Adapts users' functions to the trampoline: their arguments in, and their checked results out.

import { type Callback, PDLKind, wrongResult } from "../engine/trampoline.ts";
import type { Attribute } from "../ir/attribute.ts";
import type { Context } from "../ir/context.ts";
import type { Operation } from "../ir/operation.ts";
import { asType, asTypes, type Type, type TypeLike } from "../ir/type.ts";
import { asValue, asValues, OpResult, type Value, type ValueLike } from "../ir/value.ts";
import { Rewriter } from "./rewriter.ts";

/** What PDL passes for a handle; a range is an array. */
export type PDLArgument = Attribute | Operation | Type | Value | Type[] | Value[];

export type PDLResult =
  Attribute | TypeLike | ValueLike | readonly TypeLike[] | readonly ValueLike[];

/** Nothing, one result or an array of several, as the pattern declares; or `false` to say no. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function without `return` must fit
export type PDLReturn = PDLResult | readonly PDLResult[] | boolean | void;

/** The parameters may be annotated with the classes that the pattern passes, such as `IntegerAttr`. */
export type RewriteFunction<Arguments extends unknown[] = PDLArgument[]> = (
  rewriter: Rewriter,
  ...args: Arguments
) => PDLReturn;

export type ConstraintFunction<Arguments extends unknown[] = PDLArgument[]> = (
  ...args: Arguments
) => PDLReturn;

/** Returns true if it rewrote `op`, and false if it does not apply and has changed nothing. */
export type PatternFunction<Root = Operation> = (op: Root, rewriter: Rewriter) => boolean;

/** @internal What sets the patterns of a conversion apart. */
export interface ConversionTraits {
  typeConverter: Callback | undefined;
  mayRecurse: boolean;
}

const expectations = [
  "an Attribute, such as IntegerAttr.get(type, value)",
  "an Operation",
  "a Type",
  "an array of Types",
  "a Value",
  "an array of Values",
];

function giveResult(context: Context, kind: PDLKind, result: unknown): void {
  const { core } = context;
  switch (kind) {
    case PDLKind.Attribute:
      core.labCallbackReturnAttribute(result as Attribute);
      break;
    case PDLKind.Operation:
      core.labCallbackReturnOperation(
        result instanceof OpResult ? result.owner : (result as Operation),
      );
      break;
    case PDLKind.Type:
      core.labCallbackReturnTypes([asType(context, result as TypeLike)]);
      break;
    case PDLKind.TypeRange:
      core.labCallbackReturnTypes(asTypes(context, result as TypeLike[]));
      break;
    case PDLKind.Value:
      core.labCallbackReturnValues([asValue(result as ValueLike)]);
      break;
    case PDLKind.ValueRange:
      core.labCallbackReturnValues(asValues(result as ValueLike[]));
      break;
  }
}

function giveResults(context: Context, kinds: PDLKind[], returned: unknown): boolean {
  if (returned === false) return false;
  if (returned instanceof Promise) throw wrongResult(returned, "");
  if (kinds.length > 1 && !(Array.isArray(returned) && returned.length === kinds.length)) {
    throw wrongResult(
      returned,
      `an array of the ${kinds.length} results that the pattern declares`,
    );
  }
  kinds.forEach((kind, index) => {
    const result = kinds.length > 1 ? (returned as unknown[])[index] : returned;
    try {
      giveResult(context, kind, result);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      const position = kinds.length > 1 ? ` as result ${index}` : "";
      throw wrongResult(result, `${expectations[kind]}${position}`);
    }
  });
  return true;
}

function expectVerdict(returned: unknown, expected: string): boolean {
  if (typeof returned === "boolean") return returned;
  throw wrongResult(returned, expected);
}

export function adaptRewriteFunction(context: Context, rewrite: RewriteFunction): Callback {
  return (args, kinds) => {
    const returned = Rewriter.lend(context.core.labCallbackGetRoot(), (rewriter) =>
      rewrite(rewriter, ...(args as PDLArgument[])),
    );
    return giveResults(context, kinds, returned);
  };
}

export function adaptConstraint(context: Context, constraint: ConstraintFunction): Callback {
  return (args, kinds) => {
    const returned = constraint(...(args as PDLArgument[]));
    if (kinds.length === 0) return expectVerdict(returned, "true or false");
    return giveResults(context, kinds, returned);
  };
}

export function adaptPattern(pattern: PatternFunction): Callback {
  return ([root]) => {
    const op = root as Operation;
    const returned = Rewriter.lend(op, (rewriter) => pattern(op, rewriter));
    return expectVerdict(returned, "true if it rewrote the op, or false if it changed nothing");
  };
}
