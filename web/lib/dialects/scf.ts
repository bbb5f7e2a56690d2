import {
  type BuildOptions,
  contextOf,
  type InferringBuildOptions,
  operandFrom,
  operandsFrom,
  type ValuesLike,
} from "../building/arguments.ts";
import { refineViews } from "../building/bundled-views.ts";
import { constantAttribute } from "../building/constants.ts";
import * as ods from "../building/ods/scf.generated.ts";
import type { OpView } from "../building/op-view.ts";
import {
  eraseOnFailure,
  indexTypes,
  type RegionBody,
  typesOf,
  withRegionShape,
} from "../building/regions.ts";
import type { BuiltValue } from "../building/value-builders.ts";
import { expectOptions, expectType } from "../diagnostics/errors.ts";
import { Attribute } from "../ir/attribute.ts";
import type { Block } from "../ir/block.ts";
import type { Builder } from "../ir/builder.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import type { Type, TypeLike } from "../ir/type.ts";
import type { BlockArgument, Value, ValueLike } from "../ir/value.ts";

export * from "../building/ods/scf.generated.ts";

/** `scf.for`: a loop over a range, which may carry values from one round to the next. */
export class ForOp extends ods.ForOp {
  get body(): Block {
    return this.region.blocks[0] as Block;
  }

  get inductionVariable(): BlockArgument {
    return this.body.arguments[0] as BlockArgument;
  }

  /** The block arguments that hold the carried values. */
  get innerIterArgs(): readonly BlockArgument[] {
    return this.body.arguments.slice(1);
  }

  override entryArgumentTypes(): readonly Type[] {
    return typesOf([this.lowerBound, ...this.initArgs]);
  }
}

/** `scf.if`: a choice between two regions. */
export class IfOp extends ods.IfOp {
  get thenBlock(): Block {
    return this.thenRegion.blocks[0] as Block;
  }

  get elseBlock(): Block | undefined {
    return this.elseRegion.blocks[0];
  }
}

refineViews({
  "scf.execute_region": withRegionShape(
    () => [],
    () => "scf.yield",
  ),
  "scf.for": () => ForOp,
  "scf.forall": (Base) =>
    class extends Base {
      override entryArgumentTypes(): readonly TypeLike[] {
        return [...indexTypes(this.staticStep.values.length), ...typesOf(this.outputs)];
      }

      override terminate(builder: Builder): void {
        ods.forallInParallel(builder);
      }
    },
  "scf.if": () => IfOp,
  "scf.parallel": withRegionShape((op: ods.ParallelOp) => typesOf(op.step)),
  "scf.reduce": withRegionShape(
    (op: OpView, region) =>
      typesOf(op.operands.slice(region, region + 1)).flatMap((type) => [type, type]),
    () => "scf.reduce.return",
  ),
  "scf.while": withRegionShape(
    (op: OpView, region) => typesOf(region === 0 ? op.operands : op.results),
    (region) => (region === 0 ? "scf.condition" : "scf.yield"),
  ),
});

/** A number becomes a constant of the other bounds' type, or of `index`. */
export type Bound = number | bigint | ValueLike;

/** Gives a constant's attribute for each number. */
function readBounds(b: Builder, bounds: Record<string, Bound>): (Value | Attribute)[] {
  const given = Object.entries(bounds).map(([name, bound]) =>
    typeof bound === "number" || typeof bound === "bigint"
      ? bound
      : operandFrom(bound, name, "scf.for"),
  );
  const type =
    given.find((bound) => typeof bound === "object")?.type ?? b.context.texts.type("index");
  return given.map((bound) => (typeof bound === "object" ? bound : constantAttribute(type, bound)));
}

/** `scf.for`. `body` gets the induction variable and the carried values, and returns their next. */
export function for_<Args extends BuiltValue[] = BlockArgument[], B extends Builder = Builder>(
  b: B,
  lowerBound: Bound,
  upperBound: Bound,
  step: Bound,
  initArgs?: ValuesLike,
  body?: RegionBody<Args, B>,
  options?: BuildOptions,
): ForOp;
/** `scf.for` that carries no values. `body` gets the induction variable. */
export function for_<Args extends BuiltValue[] = BlockArgument[], B extends Builder = Builder>(
  b: B,
  lowerBound: Bound,
  upperBound: Bound,
  step: Bound,
  body: RegionBody<Args, B>,
  options?: BuildOptions,
): ForOp;
export function for_(
  b: Builder,
  lowerBound: Bound,
  upperBound: Bound,
  step: Bound,
  ...rest: unknown[]
): ForOp {
  contextOf(b, "scf.for");
  const [initArgs, body, options = {}] = (typeof rest[0] === "function" ? [[], ...rest] : rest) as [
    ValuesLike?,
    RegionBody?,
    BuildOptions?,
  ];
  const carried = operandsFrom(initArgs, "initArgs", "scf.for");
  const bounds = readBounds(b, { lowerBound, upperBound, step });
  const constants: Operation[] = [];
  return eraseOnFailure(constants, () => {
    const [from, to, by] = bounds.map((value) => {
      if (!(value instanceof Attribute)) return value;
      constants.push(b.create("arith.constant", { attributes: { value }, loc: options.loc }));
      return constants.at(-1);
    }) as [ValueLike, ValueLike, ValueLike];
    return ods.for_(b, typesOf(carried), from, to, by, carried, body, options) as ForOp;
  });
}

/** `scf.if`. Its results have the types of what `thenBody` returns. */
export function if_<B extends Builder = Builder>(
  b: B,
  condition: ValueLike,
  thenBody: RegionBody<[], B>,
  elseBody?: RegionBody<[], B>,
  options: InferringBuildOptions = {},
): IfOp {
  expectOptions(options, ["results", "attributes", "loc"], "scf.if");
  expectType(thenBody, "function", "'thenBody' of scf.if");
  const { results, ...rest } = options;
  const draft = ods.if_(b, results ?? [], condition, thenBody, elseBody, rest) as IfOp;
  const yielded = draft.thenBlock.terminator?.operands ?? [];
  if (results || yielded.length === 0) return draft;

  if (!elseBody) {
    draft.erase();
    throw new TypeError("an scf.if that yields values needs an 'elseBody' too");
  }

  // An op cannot gain results, so the regions move to one that has them.
  const op = b.create("scf.if", {
    operands: [condition],
    results: typesOf(yielded),
    regions: 2,
    ...rest,
  });
  for (const [index, region] of draft.regions.entries()) {
    op.core.labInlineRegion(region, op.regions[index] as Region, null);
  }
  draft.erase();
  return op as IfOp;
}

export { for_ as for, if_ as if };
