import { describeValue } from "../diagnostics/errors.ts";
import { Handle, Kind } from "../engine/references.ts";
import type { Block } from "./block.ts";
import type { Context } from "./context.ts";
import type { Operation } from "./operation.ts";
import type { Region } from "./region.ts";
import { asValue, asValues, type Value, type ValueLike } from "./value.ts";

type Mappable = Value | Block | Operation;
type Counterpart<T> = T extends Value ? Value : T extends Block ? Block : Operation;

/** Where a mapping is taken, a plain `Map` does too. */
export type MappingLike = Map<Mappable, Mappable>;

const isBlock = (thing: unknown): thing is Block =>
  thing instanceof Handle && thing.referenceKind === Kind.Block;

/** What a clone uses in place of values and blocks. Cloning adds each op, block and value it copies. */
export class IRMapping extends Map<Mappable, Mappable> {
  map(from: Block, to: Block): this;
  /** Lists are mapped in pairs. An op stands for its results. */
  map(from: ValueLike | readonly ValueLike[], to: ValueLike | readonly ValueLike[]): this;
  map(from: Block | ValueLike | readonly ValueLike[], to: typeof from): this {
    if (isBlock(from)) {
      if (isBlock(to)) return this.set(from, to);
      throw new TypeError(`a Block must be mapped to a Block, not to ${describeValue(to)}`);
    }
    const [keys, values] = [asValues(from), asValues(to as ValueLike)];
    if (keys.length !== values.length) {
      throw new RangeError(`cannot map a list of ${keys.length} to a list of ${values.length}`);
    }
    for (const [index, key] of keys.entries()) this.set(key, values[index] as Value);
    return this;
  }

  /** Throws if `from` is not mapped. */
  lookup<T extends Mappable>(from: T): Counterpart<T> {
    const found = this.lookupOrNull(from);
    if (found) return found;
    throw new RangeError(`nothing is mapped for ${describeValue(from)}; see lookupOrDefault`);
  }

  lookupOrNull<T extends Mappable>(from: T): Counterpart<T> | null {
    return (this.get(from) ?? null) as Counterpart<T> | null;
  }

  /** Gives `from` itself if it is not mapped. */
  lookupOrDefault<T extends Mappable>(from: T): Counterpart<T> {
    return (this.get(from) ?? from) as Counterpart<T>;
  }
}

/** @internal The entries of a mapping that one clone needs. The others may be long erased. */
export class CloneEntries {
  private readonly values: Value[] = [];
  private readonly blocks: Block[] = [];

  constructor(private readonly mapping: MappingLike) {
    if (!(mapping instanceof Map)) {
      throw new TypeError(`a mapping must be an IRMapping or a Map, not ${describeValue(mapping)}`);
    }
  }

  private addValues(values: readonly Value[]): void {
    for (const value of values)
      if (this.mapping.has(value))
        this.values.push(value, asValue(this.mapping.get(value) as Value));
  }

  addOperation(op: Operation, withRegions: boolean): this {
    this.addValues(op.operands);
    for (const block of op.successors)
      if (this.mapping.has(block)) this.blocks.push(block, this.mapping.get(block) as Block);
    if (withRegions) for (const region of op.regions) this.addRegion(region);
    return this;
  }

  addRegion(region: Region): this {
    for (const block of this.mapping.size > 0 ? region.blocks : []) {
      this.addValues(block.arguments);
      for (const op of block) this.addOperation(op, true);
    }
    return this;
  }

  /** Calls `clone`, and adds what it has copied to the mapping. */
  run(context: Context, clone: (values: Value[], blocks: Block[]) => number[]): void {
    const words = clone(this.values, this.blocks);
    const wrap = (at: number, offset: number) =>
      context.engine.marshaller.wrap(words[at] as Kind, words[at + offset] as number) as Mappable;
    for (let at = 0; at < words.length; at += 3) this.mapping.set(wrap(at, 1), wrap(at, 2));
  }
}
