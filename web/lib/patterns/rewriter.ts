import { expectType, refusal } from "../diagnostics/errors.ts";
import { Block } from "../ir/block.ts";
import { Builder } from "../ir/builder.ts";
import { blockOf, type Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import { asValue, asValues, type ValueLike } from "../ir/value.ts";

/**
 * Changes the IR for one call of a pattern. It starts out inserting before the pattern's root, with
 * the root's location. A change that is refused throws, and is not made.
 */
export class Rewriter extends Builder {
  private isOpen = true;

  protected constructor(root: Operation) {
    super(root.context, root);
    if (root.isValid) this.loc = root.location;
  }

  /** @internal */
  static lend<T>(root: Operation, use: (rewriter: Rewriter) => T): T {
    return new Rewriter(root).closeAfter(use);
  }

  /** @internal */
  protected closeAfter<T>(use: (rewriter: this) => T): T {
    try {
      return use(this);
    } finally {
      this.isOpen = false;
    }
  }

  /** @internal */
  protected override get core() {
    if (this.isOpen) return this.context.core;
    throw refusal(
      "expired-object",
      "this rewriter's callback has returned; a rewriter cannot be kept",
    );
  }

  /** @internal */
  override insertionPoint(): [block: Block, before: Operation | null] {
    return this.core && super.insertionPoint();
  }

  /** Redirects the uses of `op` to the values, or to the results of another op, and erases it. */
  replaceOp(op: Operation, replacement: ValueLike | readonly ValueLike[]): void {
    this.core.labReplaceOperation(op, asValues(replacement));
  }

  eraseOp(op: Operation): void {
    this.core.labEraseOperation(op);
  }

  replaceAllUsesWith(from: ValueLike, to: ValueLike): void {
    this.core.labReplaceUses(asValue(from), asValue(to), null);
  }

  replaceAllUsesExcept(from: ValueLike, to: ValueLike, except: Operation): void {
    this.core.labReplaceUses(asValue(from), asValue(to), except);
  }

  /** Calls `modify`, as in C++. Changes made through an op's own methods are tracked anyway. */
  modifyOpInPlace(op: Operation, modify: (op: Operation) => void): void {
    this.core.mlirOperationGetName(op);
    expectType(modify, "function", "the second argument of modifyOpInPlace")(op);
  }

  moveOpBefore(op: Operation, other: Operation): void {
    this.core.labMoveOperation(op, blockOf(other), other);
  }

  moveOpAfter(op: Operation, other: Operation): void {
    if (op !== other) this.core.labMoveOperation(op, blockOf(other), other.next);
  }

  moveOpToEnd(op: Operation, block: Block): void {
    this.core.labMoveOperation(op, block, null);
  }

  /** Moves all blocks of `region` before a block, or to the end of another region. */
  inlineRegionBefore(region: Region, destination: Block | Region): void {
    if (destination instanceof Block) {
      this.core.labInlineRegion(region, destination.region, destination);
    } else {
      this.core.labInlineRegion(region, destination, null);
    }
  }

  /** Moves the ops of `block` before `op`, with `values` for its arguments, and erases the block. */
  inlineBlockBefore(block: Block, op: Operation, values: readonly ValueLike[] = []): void {
    this.core.labInlineBlock(block, blockOf(op), op, asValues(values));
  }

  /** The same, to the end of `destination`. */
  mergeBlocks(block: Block, destination: Block, values: readonly ValueLike[] = []): void {
    this.core.labInlineBlock(block, destination, null, asValues(values));
  }

  /** Moves `op` and the ops after it into a new block, which follows theirs, and returns it. */
  splitBlock(op: Operation): Block {
    return this.core.labSplitBlock(op);
  }

  eraseBlock(block: Block): void {
    this.core.labEraseBlock(block);
  }

  /** Gives `explain` the reason why the pattern does not apply: `return rewriter.notifyMatchFailure(...)`. */
  notifyMatchFailure(reason: string): false {
    this.core.labCallbackNoteMatchFailure(reason);
    return false;
  }
}
