import { expectArray, expectType } from "../diagnostics/errors.ts";
import { expectInstance, Kind, Reference } from "../engine/references.ts";
import {
  type AffineExpr,
  type AffineExprLike,
  asAffineExprs,
  expectAffineCount,
} from "./affine-expr.ts";
import { Attribute } from "./attribute.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";

/** `expr == 0` if `isEq`, and `expr >= 0` otherwise. */
export interface IntegerSetConstraint {
  expr: AffineExpr;
  isEq: boolean;
}

/** `(d0)[s0] : (d0 >= 0, s0 - d0 - 1 >= 0)`. */
export class IntegerSet extends Reference {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.IntegerSet;
  }

  /** Each of `exprs` is `== 0` where its flag is true, and `>= 0` otherwise. */
  static get(
    context: Context,
    nDims: number,
    nSymbols: number,
    exprs: readonly AffineExprLike[],
    eqFlags: readonly boolean[],
  ): IntegerSet {
    const constraints = asAffineExprs(context, exprs);
    if (expectArray(eqFlags, "eqFlags").length !== constraints.length) {
      throw new RangeError(`eqFlags needs a flag for each of the ${exprs.length} expressions`);
    }
    // MLIR has no set without constraints; its parser, too, writes `0 == 0`.
    if (constraints.length === 0) return IntegerSet.get(context, nDims, nSymbols, [0], [true]);
    return coreOf(context).labIntegerSetGet(
      expectAffineCount(nDims, "the number of dimensions"),
      expectAffineCount(nSymbols, "the number of symbols"),
      constraints,
      Uint8Array.from(eqFlags, (flag) => +expectType(flag, "boolean", "a flag")),
    );
  }

  /** Parses what `toString` prints: "(d0) : (d0 >= 0)". */
  static parse(context: Context, text: string): IntegerSet {
    return IntegerSetAttr.parse(context, `affine_set<${expectType(text, "string", "a set")}>`)
      .value;
  }

  /** The set that holds no point. */
  static getEmpty(context: Context, nDims: number, nSymbols: number): IntegerSet {
    return IntegerSet.get(context, nDims, nSymbols, [1], [true]);
  }

  get nDims(): number {
    return this.core.mlirIntegerSetGetNumDims(this);
  }

  get nSymbols(): number {
    return this.core.mlirIntegerSetGetNumSymbols(this);
  }

  get nInputs(): number {
    return this.nDims + this.nSymbols;
  }

  get constraints(): readonly IntegerSetConstraint[] {
    return this.core
      .labIntegerSetGetConstraints(this)
      .map((expr, index) => ({ expr, isEq: this.core.mlirIntegerSetIsConstraintEq(this, index) }));
  }

  get nEqualities(): number {
    return this.constraints.filter(({ isEq }) => isEq).length;
  }

  get nInequalities(): number {
    return this.constraints.filter(({ isEq }) => !isEq).length;
  }

  /** Whether this is the set that `getEmpty` gives. Other sets may be empty too. */
  get isCanonicalEmpty(): boolean {
    return this.core.mlirIntegerSetIsCanonicalEmpty(this);
  }

  /** Replaces every dimension and symbol. The new set has `nDims` and `nSymbols` inputs. */
  getReplaced(
    dimExprs: readonly AffineExprLike[],
    symbolExprs: readonly AffineExprLike[],
    nDims: number,
    nSymbols: number,
  ): IntegerSet {
    return this.core.labIntegerSetReplace(
      this,
      asAffineExprs(this.context, dimExprs),
      asAffineExprs(this.context, symbolExprs),
      expectAffineCount(nDims, "the number of dimensions"),
      expectAffineCount(nSymbols, "the number of symbols"),
    );
  }

  toString(): string {
    return this.core.labIntegerSetPrint(this);
  }
}

/** `affine_set<(d0) : (d0 >= 0)>`. */
export class IntegerSetAttr extends Attribute {
  static get(set: IntegerSet): IntegerSetAttr {
    const { core } = expectInstance(set, IntegerSet, "the value of an IntegerSetAttr");
    return core.mlirIntegerSetAttrGet(set) as IntegerSetAttr;
  }

  get value(): IntegerSet {
    return this.core.mlirIntegerSetAttrGetValue(this);
  }
}
