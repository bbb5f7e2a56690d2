// Running the callbacks that fill the regions of a new op.

import { blaming, describeValue, expectOptions } from "../diagnostics/errors.ts";
import type { Builder } from "../ir/builder.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import type { Type, TypeLike } from "../ir/type.ts";
import { asValues, type BlockArgument, type Value, type ValueLike } from "../ir/value.ts";
import type { OpDefinition, Part } from "./op-definition.ts";
import type { OpView } from "./op-view.ts";
import type { OpViewClass } from "./op-views.ts";
import type { BuiltValue } from "./value-builders.ts";

/**
 * Fills the first block of a region. It gets the builder, moved into that block, and the block's
 * arguments. Unless it ends the block itself, what it returns goes to the usual terminator.
 */
export type RegionBody<Args extends BuiltValue[] = BlockArgument[], B extends Builder = Builder> = (
  builder: B,
  ...args: Args
  // biome-ignore lint/suspicious/noConfusingVoidType: a body need not return anything
) => ValueLike | readonly ValueLike[] | void;

/** The second form chooses the types of the block's arguments. */
export type RegionLike<Args extends BuiltValue[] = BlockArgument[], B extends Builder = Builder> =
  | RegionBody<Args, B>
  | { arguments: readonly TypeLike[]; body?: RegionBody<Args, B> | undefined }
  | undefined;

type AnyRegion = Exclude<RegionLike<BuiltValue[]>, RegionBody<BuiltValue[]> | undefined>;

function readRegion(given: unknown): Partial<AnyRegion> {
  if (given === undefined) return {};
  if (typeof given === "function") return { body: given as RegionBody<BuiltValue[]> };
  const { body = () => {}, arguments: types } = (given ?? {}) as AnyRegion;
  if (typeof body !== "function" || types === undefined) {
    throw new TypeError(`expected a function, or { arguments, body }, not ${describeValue(given)}`);
  }
  expectOptions(given as object, ["arguments", "body"], "a region");
  return given as AnyRegion;
}

function fillRegion(b: Builder, op: OpView, index: number, part: Part, given: unknown): void {
  const { context } = b;
  if (given === undefined && !part.needsBlock) return;
  const { body, arguments: types } = blaming(part.name, op.name, () => readRegion(given));
  const region = op.regions[index] as Region;
  const block = blaming(part.name, op.name, () =>
    b.createBlock(region, types ?? op.entryArgumentTypes(index), { loc: op.location }),
  );
  if (!body) return;

  const args = block.arguments.map((argument) => context.valueBuilders.wrap(argument));
  b.within(block, () => {
    const returned = body(b, ...args);
    if (returned instanceof Promise) {
      throw new TypeError(`'${part.name}' of ${op.name}: a region's callback cannot be async`);
    }
    // The callback may have gone on in a later block.
    b.setInsertionPointToEnd(b.block.region === region ? b.block : block);
    if (context.core.labBlockIsTerminated(b.block)) return;
    op.terminate(
      b,
      index,
      blaming(part.name, op.name, () => asValues(returned ?? [])),
    );
  });
}

/** Calls `complete`. If that throws, the ops made for it go, so that the IR is as it was. */
export function eraseOnFailure<T>(ops: readonly Operation[], complete: () => T): T {
  try {
    return complete();
  } catch (error) {
    try {
      for (const op of ops) op.erase();
    } catch {
      // The callback has erased one, or has tied it to the IR outside. Its own error says more.
    }
    throw error;
  }
}

export function fillRegions(
  b: Builder,
  op: OpView,
  { regions }: OpDefinition,
  bodies: unknown[],
): void {
  eraseOnFailure([op], () => {
    for (const [index, body] of bodies.entries()) {
      // Only the last of an op's regions can be variadic.
      fillRegion(b, op, index, (regions[index] ?? regions.at(-1)) as Part, body);
    }
  });
}

/** A mixin that tells builders how the regions of an op begin, and perhaps how they end. */
export function withRegionShape<Op extends OpView>(
  argumentTypes: (op: Op, region: number) => readonly TypeLike[],
  terminator?: (region: number) => string,
) {
  return <Class extends OpViewClass>(Base: Class): Class =>
    class extends (Base as OpViewClass) {
      override entryArgumentTypes(region: number): readonly TypeLike[] {
        return argumentTypes(this as OpView as Op, region);
      }

      override terminate(builder: Builder, region: number, values: readonly Value[]): void {
        if (terminator) builder.create(terminator(region), { operands: values });
        else super.terminate(builder, region, values);
      }
    } as Class;
}

export function typesOf(values: readonly Value[]): Type[] {
  return values.map(({ type }) => type);
}

export function indexTypes(count: number): string[] {
  return new Array<string>(count).fill("index");
}
