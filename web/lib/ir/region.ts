import { Handle, Kind } from "../engine/references.ts";
import type { Block } from "./block.ts";
import { type LocationOption, locationIn } from "./location.ts";
import type { Operation } from "./operation.ts";
import { asTypes, type TypeLike } from "./type.ts";

/** A list of blocks that belongs to an op. */
export class Region extends Handle implements Iterable<Block> {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.Region;
  }

  get owner(): Operation {
    return this.core.mlirRegionGetParentOperation(this);
  }

  get blocks(): readonly Block[] {
    return this.core.labRegionGetBlocks(this);
  }

  /** Adds a block at the end. `loc` is the location of its arguments. */
  appendBlock(argumentTypes: readonly TypeLike[] = [], options: LocationOption = {}): Block {
    return createBlock(this, null, argumentTypes, options);
  }

  [Symbol.iterator](): Iterator<Block> {
    return this.blocks.values();
  }

  toString(): string {
    return `{\n${this.blocks.join("")}}`;
  }
}

/** @internal `before` must be in `region`. */
export function createBlock(
  region: Region,
  before: Block | null,
  argumentTypes: readonly TypeLike[],
  options: LocationOption,
): Block {
  const { context } = region;
  const location = locationIn(context, options, "a new block");
  return context.core.labCreateBlock(region, before, asTypes(context, argumentTypes), location);
}
