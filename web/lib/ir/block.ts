import { expectInteger } from "../diagnostics/errors.ts";
import { expectInstance, Handle, Kind } from "../engine/references.ts";
import { type LocationOption, locationIn } from "./location.ts";
import type { Operation } from "./operation.ts";
import { createBlock, Region } from "./region.ts";
import { asType, type TypeLike } from "./type.ts";
import type { BlockArgument } from "./value.ts";

/** A list of ops, with arguments. Like every list, `operations` is a copy made when it is read. */
export class Block extends Handle implements Iterable<Operation> {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.Block;
  }

  /** Adds a block at the start of `region`. `loc` is the location of its arguments. */
  static createAtStart(
    region: Region,
    argumentTypes: readonly TypeLike[] = [],
    options: LocationOption = {},
  ): Block {
    const [first = null] = expectInstance(region, Region, "the parent of a block").blocks;
    return createBlock(region, first, argumentTypes, options);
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

  /** The block after this one in its region. */
  get next(): Block | null {
    return this.core.mlirBlockGetNextInRegion(this);
  }

  /** The blocks to which the terminator branches. */
  get successors(): readonly Block[] {
    return this.terminator?.successors ?? [];
  }

  /** The blocks that branch to this one, once for each edge. */
  get predecessors(): readonly Block[] {
    return this.core.labBlockGetUsers(this).map((branch) => branch.block as Block);
  }

  /** A block dominates itself and the blocks inside its ops. */
  dominates(block: Block): boolean {
    return this.core.labBlockDominates(this, block, false, false);
  }

  properlyDominates(block: Block): boolean {
    return this.core.labBlockDominates(this, block, true, false);
  }

  /** Whether every way from `block` out of the region leads through this one. */
  postDominates(block: Block): boolean {
    return this.core.labBlockDominates(this, block, false, true);
  }

  properlyPostDominates(block: Block): boolean {
    return this.core.labBlockDominates(this, block, true, true);
  }

  createBefore(argumentTypes: readonly TypeLike[] = [], options: LocationOption = {}): Block {
    return createBlock(this.region, this, argumentTypes, options);
  }

  createAfter(argumentTypes: readonly TypeLike[] = [], options: LocationOption = {}): Block {
    return createBlock(this.region, this.next, argumentTypes, options);
  }

  /** Moves `op` to the end of this block. */
  append(op: Operation): void {
    this.core.labMoveOperation(op, this, null);
  }

  /** Moves this block to the end of a region of the same module. */
  appendTo(region: Region): void {
    this.core.labMoveBlock(this, region);
  }

  /** Not inside a pattern: there, merge the block into a new one that has the right arguments. */
  addArgument(type: TypeLike, options: LocationOption = {}): BlockArgument {
    return this.insertArgument(this.arguments.length, type, options);
  }

  /** Not inside a pattern. */
  insertArgument(index: number, type: TypeLike, options: LocationOption = {}): BlockArgument {
    const location = locationIn(this.context, options, "a new argument");
    const argumentType = asType(this.context, type);
    expectInteger(index, 0, this.arguments.length, "the index of a new argument");
    return this.core.labInsertArgument(this, index, argumentType, location) as BlockArgument;
  }

  /** Throws if the argument is still used. Not inside a pattern. */
  eraseArgument(index: number): void {
    const all = this.arguments;
    expectInteger(index, 0, all.length - 1, "the index of an argument");
    this.core.labEraseArgument(all[index] as BlockArgument);
  }

  /** Erases the block and all inside it. Throws if any of that is still used elsewhere. */
  erase(): void {
    this.core.labEraseBlock(this);
  }

  [Symbol.iterator](): Iterator<Operation> {
    return this.operations.values();
  }

  toString(): string {
    return this.core.labBlockPrint(this);
  }
}
