import {
  describeValue,
  expectArray,
  expectInteger,
  expectOptions,
  expectType,
  refusal,
} from "../diagnostics/errors.ts";
import { Handle, Kind } from "../engine/references.ts";
import { AttributeMap } from "./attribute-map.ts";
import type { Block } from "./block.ts";
import { Builder } from "./builder.ts";
import { contextHooks } from "./extensions.ts";
import type { Location } from "./location.ts";
import type { MappingLike } from "./mapping.ts";
import type { OpNamed } from "./op-classes.ts";
import { type PrintOptions, printingFlags } from "./printing.ts";
import type { Region } from "./region.ts";
import { replacementPairs, type TypeReplacement } from "./type-replacement.ts";
import { asValue, type OpResult, type Value, type ValueLike } from "./value.ts";

export type { PrintOptions };

export interface BytecodeOptions {
  /** The version of the format, for older readers. Default: the newest. */
  version?: number | undefined;
}

export interface WalkOptions {
  /** Whether an op is visited before or after the ops inside it. Default: "post". */
  order?: "pre" | "post";
}

/** What a walk's callback may return: "skip" leaves out the op's insides, in pre-order. */
export type WalkResult = "advance" | "interrupt" | "skip";

/** An op. Inside a pattern, each change to it is part of the pattern's step. */
export class Operation extends Handle {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.Operation;
  }

  /** The full name, such as "arith.addi". */
  get name(): string {
    return this.context.core.labOperationGetName(this.id);
  }

  /** Whether this is its name. TypeScript then knows the op's view, if its dialect is imported. */
  is<Name extends string>(name: string extends Name ? never : Name): this is OpNamed<Name>;
  is(name: string): boolean;
  is(name: string): boolean {
    return this.name === expectType(name, "string", "the name of an op");
  }

  /** Takes a trait's or an interface's name in ODS or in C++, and throws if there is no such name. */
  hasTrait(name: string): boolean {
    expectType(name, "string", "the name of a trait");
    return contextHooks.declaredTrait?.(this, name) ?? this.core.labOperationHasTrait(this, name);
  }

  get location(): Location {
    return this.core.mlirOperationGetLocation(this);
  }

  set location(location: Location) {
    this.core.labSetLocation(this, location);
  }

  /** Whether a loaded dialect defines this op. */
  get isRegistered(): boolean {
    return this.core.labOperationIsRegistered(this);
  }

  /** A copy; change an operand with `setOperand`. */
  get operands(): readonly Value[] {
    return Object.freeze(this.context.core.labOperationGetOperands(this.id));
  }

  get results(): readonly OpResult[] {
    return this.context.core.labOperationGetResults(this.id) as OpResult[];
  }

  /** The only result. Throws if there is not exactly one. */
  get result(): OpResult {
    const { results } = this;
    if (results.length === 1) return results[0] as OpResult;
    throw new RangeError(`'${this.name}' has ${results.length} results, not one`);
  }

  get regions(): readonly Region[] {
    return this.core.labOperationGetRegions(this);
  }

  get successors(): readonly Block[] {
    return this.core.labOperationGetSuccessors(this);
  }

  get attributes(): AttributeMap {
    return new AttributeMap(this);
  }

  /** The op around this one; null for a top-level module. */
  get parent(): Operation | null {
    return this.core.mlirOperationGetParentOperation(this);
  }

  get block(): Block | null {
    return this.core.mlirOperationGetBlock(this);
  }

  get next(): Operation | null {
    return this.block && this.core.mlirOperationGetNextInBlock(this);
  }

  get previous(): Operation | null {
    return this.block && this.core.mlirOperationGetPreviousInBlock(this);
  }

  setOperand(index: number, value: ValueLike): void {
    expectInteger(index, 0, this.operands.length - 1, `the index of an operand of '${this.name}'`);
    this.core.labSetOperand(this, index, asValue(value));
  }

  /** Replaces all operands; their number may change. Segment sizes are left as they are. */
  setOperands(values: readonly ValueLike[]): void {
    this.core.labSetOperands(this, Array.from(expectArray(values, "operands"), asValue));
  }

  /** `block` must be in the same region as this op. */
  setSuccessor(index: number, block: Block): void {
    const last = this.successors.length - 1;
    expectInteger(index, 0, last, `the index of a successor of '${this.name}'`);
    this.core.labSetSuccessor(this, index, block);
  }

  /**
   * Visits this op and the ops that are inside it when the walk starts. The callback may change the
   * IR; an op that has been erased by its turn is left out.
   */
  walk(visit: (op: Operation) => unknown, options?: WalkOptions): void;
  /** Visits only the ops of one name. */
  walk<Name extends string>(
    name: Name,
    visit: (op: OpNamed<Name>) => unknown,
    options?: WalkOptions,
  ): void;
  walk(first: unknown, ...rest: unknown[]): void {
    const name = typeof first === "string" ? first : undefined;
    const args = name === undefined ? [first, ...rest] : rest;
    const [visit, options = {}] = args as [(op: Operation) => unknown, WalkOptions?];
    expectType(visit, "function", "the callback of walk");
    expectOptions(options, ["order"], "walk");
    const { order = "post" } = options;
    if (order !== "pre" && order !== "post") throw new RangeError(`order must be "pre" or "post"`);

    const skipped = new Set<Operation>();
    for (const op of this.core.labOperationGetTree(this, order === "pre")) {
      if (skipped.size > 0 && skipped.has(op)) continue;
      if (!op.isValid || (name !== undefined && op.name !== name)) continue;
      const result = visit(op) as WalkResult;
      if (result === "interrupt") return;
      if (result === "skip" && op.isValid) {
        for (const inside of this.core.labOperationGetTree(op, true)) skipped.add(inside);
      }
    }
  }

  /** Throws an `MLIRError` unless this op and all inside it are valid. */
  verify(): void {
    this.core.labOperationVerify(this);
  }

  /** Erases the op and all inside it. Throws if any of that is still used elsewhere. */
  erase(): void {
    this.core.labEraseOperation(this);
  }

  /** An op may move to another module if it neither uses nor is used by ops that stay behind. */
  moveBefore(other: Operation): void {
    this.core.labMoveOperation(this, blockOf(other), other);
  }

  moveAfter(other: Operation): void {
    if (other !== this) this.core.labMoveOperation(this, blockOf(other), other.next);
  }

  /** Inserts a deep copy, as `builder.clone` does. Without a builder, it goes right after this op. */
  clone(builder?: Builder, mapping?: MappingLike): Operation {
    if (builder !== undefined) {
      if (builder instanceof Builder) return builder.clone(this, mapping);
      throw new TypeError(`expected a Builder, not ${describeValue(builder)}`);
    }
    if (this.block) return Builder.after(this).clone(this, mapping);
    throw refusal(
      "top-level-module",
      "a top-level module has no place for a copy; use module.clone()",
    );
  }

  /** Throws unless both ops are in the same block. */
  isBeforeInBlock(other: Operation): boolean {
    return this.core.labOperationIsBeforeInBlock(this, other);
  }

  /** Whether `other` is this op or inside it. */
  isAncestorOf(other: Operation): boolean {
    return this.core.labOperationIsAncestor(this, other);
  }

  /** An op dominates itself and the ops inside it. In a graph region, order does not count. */
  dominates(other: Operation): boolean {
    return this.core.labOperationDominates(this, other, false, false);
  }

  properlyDominates(other: Operation): boolean {
    return this.core.labOperationDominates(this, other, true, false);
  }

  /** Whether every way from `other` out of the region leads through this op. */
  postDominates(other: Operation): boolean {
    return this.core.labOperationDominates(this, other, false, true);
  }

  properlyPostDominates(other: Operation): boolean {
    return this.core.labOperationDominates(this, other, true, true);
  }

  /**
   * Replaces types in the results, block arguments and attributes of this op and of all inside it,
   * also where they are parts of other types. If it throws, nothing has changed.
   */
  replaceTypes(replacement: TypeReplacement): void {
    const { context, core } = this;
    const pairs = replacementPairs(context, replacement, () => core.labOperationListTypes(this));
    core.labOperationReplaceTypes(this, pairs);
  }

  /** The op as MLIR bytecode. It must verify, and neither use nor be used by ops outside it. */
  toBytecode(options: BytecodeOptions = {}): Uint8Array<ArrayBuffer> {
    expectOptions(options, ["version"], "toBytecode");
    const { version } = options;
    if (version !== undefined) expectInteger(version, 0, 2 ** 31 - 1, "a version of bytecode");
    return this.core.labOperationWriteBytecode(this, version ?? -1);
  }

  /** Invalid IR is printed in the generic form. */
  toString(options: PrintOptions = {}): string {
    return this.core.labOperationPrint(this, ...printingFlags(options));
  }
}

/** @internal */
export function blockOf(op: Operation): Block {
  if (!(op instanceof Operation)) throw new TypeError("expected an Operation");
  const { block } = op;
  if (!block) throw refusal("top-level-module", "a top-level module is in no block; use its body");
  return block;
}
