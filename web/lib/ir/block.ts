import { Handle, Kind } from "../engine/references.ts";
import type { Operation } from "./operation.ts";
import type { Region } from "./region.ts";
import type { BlockArgument } from "./value.ts";

export class Block extends Handle implements Iterable<Operation> {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.Block;
  }

  get owner(): Operation {
    return this.core.mlirBlockGetParentOperation(this);
  }

  get region(): Region {
    return this.core.mlirBlockGetParentRegion(this);
  }

  get arguments(): readonly BlockArgument[] {
    return this.core.labBlockGetArguments(this) as BlockArgument[];
  }

  get operations(): readonly Operation[] {
    return this.core.labBlockGetOperations(this);
  }

  /** The last op, if it is, or as an unregistered op may be, a terminator. */
  get terminator(): Operation | null {
    return this.core.labBlockGetTerminator(this);
  }

  [Symbol.iterator](): Iterator<Operation> {
    return this.operations.values();
  }

  toString(): string {
    return this.core.labBlockPrint(this);
  }
}
