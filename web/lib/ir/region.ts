import { Handle, Kind } from "../engine/references.ts";
import type { Block } from "./block.ts";
import type { Operation } from "./operation.ts";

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

  [Symbol.iterator](): Iterator<Block> {
    return this.blocks.values();
  }

  toString(): string {
    return `{\n${this.blocks.join("")}}`;
  }
}
