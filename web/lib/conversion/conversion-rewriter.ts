import { expectArray, expectType } from "../diagnostics/errors.ts";
import type { Block } from "../ir/block.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import { asType, Type, type TypeLike } from "../ir/type.ts";
import { asValue, asValues, type Value, type ValueLike } from "../ir/value.ts";
import { Rewriter } from "../patterns/rewriter.ts";
import { RunningConversion } from "./running.ts";
import { TypeConverter } from "./type-converter.ts";

/** What one argument of a block becomes: a type, any number of types, or a value in its place. */
export type ArgumentConversion = TypeLike | readonly TypeLike[] | ValueLike;

const replacedByValue = -1;

/**
 * The rewriter of a conversion pattern. A replaced op stays, with its uses, until the conversion
 * ends. Ops that the pattern has not created may be changed only through this.
 */
export class ConversionRewriter extends Rewriter {
  private openCalls = 0;

  /** @internal */
  static lendForConversion<T>(root: Operation, use: (rewriter: ConversionRewriter) => T): T {
    return new ConversionRewriter(root).closeAfter(use);
  }

  private asOwnChange(change: () => void): void {
    const { core } = this;
    if (this.openCalls++ === 0) core.labConversionSetRewriterInUse(true);
    try {
      change();
    } finally {
      if (--this.openCalls === 0) core.labConversionSetRewriterInUse(false);
    }
  }

  private idOf(typeConverter: TypeConverter): number {
    const { callback } = TypeConverter.expect(typeConverter, this.context);
    return RunningConversion.in(this.context)?.idOf(callback) ?? 0;
  }

  /** The values may have other types than the results. */
  override replaceOp(op: Operation, replacement: ValueLike | readonly ValueLike[]): void {
    this.asOwnChange(() => super.replaceOp(op, replacement));
  }

  /** Replaces each result with any number of values, which `adaptor.unpacked` gives to its users. */
  replaceOpWithMultiple(op: Operation, replacements: readonly (readonly ValueLike[])[]): void {
    const lists = Array.from(expectArray(replacements, "the replacements"), asValues);
    const sizes = lists.map(({ length }) => length);
    this.asOwnChange(() => this.core.labConversionReplaceWithMultiple(op, sizes, lists.flat()));
  }

  /** Its users must be gone by the end of the conversion. */
  override eraseOp(op: Operation): void {
    this.asOwnChange(() => super.eraseOp(op));
  }

  override replaceAllUsesWith(from: ValueLike, to: ValueLike): void {
    this.asOwnChange(() => super.replaceAllUsesWith(from, to));
  }

  override replaceAllUsesExcept(from: ValueLike, to: ValueLike, except: Operation): void {
    this.asOwnChange(() => super.replaceAllUsesExcept(from, to, except));
  }

  /** Calls `modify`, which may change `op` through its own methods. It must then be legal. */
  override modifyOpInPlace(op: Operation, modify: (op: Operation) => void): void {
    expectType(modify, "function", "the second argument of modifyOpInPlace");
    this.asOwnChange(() => {
      this.core.labConversionBeginModification(op);
      modify(op);
    });
  }

  override moveOpBefore(op: Operation, other: Operation): void {
    this.asOwnChange(() => super.moveOpBefore(op, other));
  }

  override moveOpAfter(op: Operation, other: Operation): void {
    this.asOwnChange(() => super.moveOpAfter(op, other));
  }

  override moveOpToEnd(op: Operation, block: Block): void {
    this.asOwnChange(() => super.moveOpToEnd(op, block));
  }

  /** What the adaptor would give for any value; null if its type has no conversion. */
  getRemappedValue(value: ValueLike): Value | null {
    return this.core.labConversionRemap([asValue(value)])[0] ?? null;
  }

  /** Converts the arguments of all blocks. Returns false, and changes nothing, if one cannot be. */
  convertRegionTypes(region: Region, typeConverter: TypeConverter): boolean {
    return this.core.labConversionConvertRegionTypes(region, this.idOf(typeConverter));
  }

  /**
   * Returns the block that takes the place of `block`. `signature` has an entry for each old
   * argument; further types are appended. `typeConverter` materializes what is still needed.
   */
  applySignatureConversion(
    block: Block,
    signature: readonly ArgumentConversion[],
    typeConverter?: TypeConverter,
  ): Block {
    const types: Type[] = [];
    const values: Value[] = [];
    const sizes = Array.from(expectArray(signature, "the signature"), (entry, index) => {
      const isType = typeof entry === "string" || entry instanceof Type;
      if (!isType && !Array.isArray(entry) && index < block.arguments.length) {
        values.push(asValue(entry as ValueLike));
        return replacedByValue;
      }
      const parts = [entry as TypeLike | TypeLike[]].flat();
      types.push(...parts.map((part) => asType(this.context, part)));
      return parts.length;
    });
    const id = typeConverter === undefined ? 0 : this.idOf(typeConverter);
    return this.core.labConversionConvertSignature(block, sizes, types, values, id);
  }
}
