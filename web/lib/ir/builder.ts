import {
  expectArray,
  expectInteger,
  expectOptions,
  expectType,
  refusal,
} from "../diagnostics/errors.ts";
import type { Core } from "../engine/core.generated.ts";
import { expectInstance } from "../engine/references.ts";
import type { AttributeLike } from "./attribute-builders.ts";
import { Block } from "./block.ts";
import type { Context } from "./context.ts";
import { Location } from "./location.ts";
import { CloneEntries, type MappingLike } from "./mapping.ts";
import { blockOf, Operation } from "./operation.ts";
import { Region } from "./region.ts";
import type { TypeLike } from "./type.ts";
import { asValue, type ValueLike } from "./value.ts";

export interface CreateOptions {
  operands?: readonly ValueLike[];
  /** Left out, they are inferred if the op can infer them; otherwise there are none. */
  results?: readonly TypeLike[] | undefined;
  attributes?: Readonly<Record<string, AttributeLike | undefined>> | undefined;
  successors?: readonly Block[];
  /** The number of regions, which start empty. */
  regions?: number;
  loc?: Location | undefined;
}

export interface CreateBlockOptions {
  /** The block of the same region before which the new one goes. Default: it goes last. */
  before?: Block;
  loc?: Location;
}

const createOptions = ["operands", "results", "attributes", "successors", "regions", "loc"];

function expectBlock(block: Block): Block {
  if (block instanceof Block) return block;
  throw new TypeError("expected a Block, such as module.body");
}

/** Creates ops at an insertion point: before an op, or at the end of a block. */
export class Builder {
  private location: Location | undefined;

  protected constructor(
    readonly context: Context,
    /** The op before which new ops go, or the block at whose end they do. */
    private anchor: Operation | Block,
  ) {}

  static atEnd(block: Block): Builder {
    return new Builder(expectBlock(block).context, block);
  }

  static atStart(block: Block): Builder {
    return Builder.atEnd(block).setInsertionPointToStart(block);
  }

  static before(op: Operation): Builder {
    return Builder.atEnd(blockOf(op)).setInsertionPoint(op);
  }

  static after(op: Operation): Builder {
    return Builder.atEnd(blockOf(op)).setInsertionPointAfter(op);
  }

  /** The location of new ops that are given none. */
  get loc(): Location {
    this.location ??= Location.unknown(this.context);
    return this.location;
  }

  set loc(location: Location) {
    this.location = location;
  }

  /** The block that new ops go into. */
  get block(): Block {
    return this.insertionPoint()[0];
  }

  setInsertionPoint(op: Operation): this {
    blockOf(op);
    this.anchor = op;
    return this;
  }

  setInsertionPointAfter(op: Operation): this {
    const block = blockOf(op);
    this.anchor = op.next ?? block;
    return this;
  }

  setInsertionPointToStart(block: Block): this {
    this.anchor = this.context.core.mlirBlockGetFirstOperation(block) ?? block;
    return this;
  }

  setInsertionPointToEnd(block: Block): this {
    this.anchor = expectBlock(block);
    return this;
  }

  /** Calls `build` with this builder at the end of `block`, then moves it back to where it was. */
  within<T>(block: Block, build: (builder: this) => T): T {
    expectType(build, "function", "the second argument of within");
    const { anchor } = this;
    this.setInsertionPointToEnd(block);
    try {
      return build(this);
    } finally {
      this.anchor = anchor;
    }
  }

  /** @internal */
  insertionPoint(): [block: Block, before: Operation | null] {
    const { anchor } = this;
    if (anchor instanceof Block) return [anchor, null];
    if (anchor.isValid || this.context.isDisposed) return [blockOf(anchor), anchor];
    throw refusal(
      "erased-object",
      "the op before which this builder inserts was replaced or erased; create new ops first, " +
        "or move the insertion point",
    );
  }

  /** Creates an op by its full name, such as "arith.addi". */
  create(name: string, options: CreateOptions = {}): Operation {
    expectOptions(options, createOptions, "create");
    const { operands = [], results, attributes = {}, successors = [], regions = 0 } = options;
    const { texts, attributeBuilders } = this.context;
    const named = attributeBuilders.buildAll(attributes, name);
    const [block, before] = this.insertionPoint();
    return this.context.core.labCreateOperation(
      block,
      before,
      name,
      options.loc ?? this.loc,
      Array.from(expectArray(operands, "operands"), asValue),
      [...named.keys()],
      [...named.values()],
      results === undefined,
      texts.types(results ?? []),
      successors,
      expectInteger(regions, 0, 65535, "the number of regions"),
    );
  }

  /**
   * Inserts a deep copy of `op`. It uses the same values and blocks, but for those that `mapping`
   * has. The mapping then gets each op, block and value that was copied.
   */
  clone(op: Operation, mapping?: MappingLike): Operation {
    if (mapping !== undefined) return this.copy(op, mapping, true);
    return this.context.core.labCloneOperation(...this.insertionPoint(), op);
  }

  /** The same, with empty regions. */
  cloneWithoutRegions(op: Operation, mapping: MappingLike = new Map()): Operation {
    return this.copy(op, mapping, false);
  }

  private copy(op: Operation, mapping: MappingLike, withRegions: boolean): Operation {
    const { context } = this;
    new CloneEntries(mapping)
      .addOperation(expectInstance(op, Operation, "the op to clone"), withRegions)
      .run(context, (...entries) =>
        context.core.labCloneWithMapping(...this.insertionPoint(), op, withRegions, ...entries),
      );
    return mapping.get(op) as Operation;
  }

  /**
   * Copies all blocks of `region` before a block, or to the end of a region. A block argument that
   * `mapping` has is left out of the copy.
   */
  cloneRegionBefore(
    region: Region,
    destination: Block | Region,
    mapping: MappingLike = new Map(),
  ): void {
    const { context } = this;
    const [parent, before] =
      destination instanceof Block ? [destination.region, destination] : [destination, null];
    new CloneEntries(mapping)
      .addRegion(expectInstance(region, Region, "the region to clone"))
      .run(context, (...entries) => this.core.labCloneRegion(region, parent, before, ...entries));
  }

  /** @internal */
  protected get core(): Core {
    return this.context.core;
  }

  /** Adds a block to `region`. The insertion point stays where it is. */
  createBlock(
    region: Region,
    argumentTypes: readonly TypeLike[] = [],
    options: CreateBlockOptions = {},
  ): Block {
    expectOptions(options, ["before", "loc"], "createBlock");
    const { before = null, loc = this.loc } = options;
    if (before && expectBlock(before).region !== region) {
      throw refusal("wrong-block", "the block given as 'before' is in another region");
    }
    return this.context.core.labCreateBlock(
      region,
      before,
      this.context.texts.types(argumentTypes),
      loc,
    );
  }
}
