import { expectArray, expectInteger } from "../diagnostics/errors.ts";
import { Kind, Reference, type ReferenceClass } from "../engine/references.ts";
import type { AffineMap } from "./affine-map.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import { asBigInt } from "./numbers.ts";

/** An affine expression, or a whole number for a constant one. */
export type AffineExprLike = AffineExpr | number | bigint;

/** As in wasm/core/types/affine.c. */
enum Operator {
  Add,
  Mul,
  Mod,
  FloorDiv,
  CeilDiv,
}

/** @internal Checks a position, or a number of dimensions or symbols. */
export function expectAffineCount(count: number, what: string): number {
  return expectInteger(count, 0, 65535, what);
}

/** @internal */
export function asAffineExpr(context: Context, like: AffineExprLike): AffineExpr {
  return typeof like === "object" ? like : AffineExpr.getConstant(context, like);
}

/** @internal */
export function asAffineExprs(context: Context, likes: readonly AffineExprLike[]): AffineExpr[] {
  const list = expectArray(likes, "a list of affine expressions");
  return Array.from(list, (like) => asAffineExpr(context, like));
}

/**
 * `d0 * 2 + s0`. MLIR simplifies an expression as it is built, so a result may be of any subclass.
 * What is not affine, such as `d0 * d1`, is refused.
 */
export class AffineExpr extends Reference {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.AffineExpr;
  }

  static getDim(context: Context, position: number): AffineDimExpr {
    expectAffineCount(position, "the position of a dimension");
    return coreOf(context).mlirAffineDimExprGet(position) as AffineDimExpr;
  }

  static getSymbol(context: Context, position: number): AffineSymbolExpr {
    expectAffineCount(position, "the position of a symbol");
    return coreOf(context).mlirAffineSymbolExprGet(position) as AffineSymbolExpr;
  }

  static getConstant(context: Context, value: number | bigint): AffineConstantExpr {
    const given = asBigInt(value);
    if (given !== BigInt.asIntN(64, given)) throw new RangeError(`${given} does not fit 64 bits`);
    return coreOf(context).mlirAffineConstantExprGet(given) as AffineConstantExpr;
  }

  private combine(operator: Operator, other: AffineExprLike): AffineExpr {
    return this.core.labAffineBinaryExprGet(operator, this, asAffineExpr(this.context, other));
  }

  add(other: AffineExprLike): AffineExpr {
    return this.combine(Operator.Add, other);
  }

  sub(other: AffineExprLike): AffineExpr {
    return this.add(AffineExpr.getConstant(this.context, -1).mul(other));
  }

  mul(other: AffineExprLike): AffineExpr {
    return this.combine(Operator.Mul, other);
  }

  mod(other: AffineExprLike): AffineExpr {
    return this.combine(Operator.Mod, other);
  }

  floorDiv(other: AffineExprLike): AffineExpr {
    return this.combine(Operator.FloorDiv, other);
  }

  ceilDiv(other: AffineExprLike): AffineExpr {
    return this.combine(Operator.CeilDiv, other);
  }

  /** Puts the results of `map` in place of the dimensions. */
  compose(map: AffineMap): AffineExpr {
    return this.core.mlirAffineExprCompose(this, map);
  }

  /** Whether it multiplies and divides by constants only, and not by symbols. */
  get isPureAffine(): boolean {
    return this.core.mlirAffineExprIsPureAffine(this);
  }

  toString(): string {
    return this.core.labAffineExprPrint(this);
  }
}

/** `42`. */
export class AffineConstantExpr extends AffineExpr {
  get value(): bigint {
    return this.core.mlirAffineConstantExprGetValue(this);
  }
}

/** `d0`. */
export class AffineDimExpr extends AffineExpr {
  get position(): number {
    return this.core.mlirAffineDimExprGetPosition(this);
  }
}

/** `s0`. */
export class AffineSymbolExpr extends AffineExpr {
  get position(): number {
    return this.core.mlirAffineSymbolExprGetPosition(this);
  }
}

/** An expression with two operands. */
export abstract class AffineBinaryExpr extends AffineExpr {
  get lhs(): AffineExpr {
    return this.core.mlirAffineBinaryOpExprGetLHS(this);
  }

  get rhs(): AffineExpr {
    return this.core.mlirAffineBinaryOpExprGetRHS(this);
  }
}

/** `lhs + rhs`. */
export class AffineAddExpr extends AffineBinaryExpr {}
/** `lhs * rhs`. */
export class AffineMulExpr extends AffineBinaryExpr {}
/** `lhs mod rhs`. */
export class AffineModExpr extends AffineBinaryExpr {}
/** `lhs floordiv rhs`. */
export class AffineFloorDivExpr extends AffineBinaryExpr {}
/** `lhs ceildiv rhs`. */
export class AffineCeilDivExpr extends AffineBinaryExpr {}

/** @internal By the kinds of wasm/core/types/affine.c. */
export const affineExprClasses: readonly ReferenceClass<AffineExpr>[] = [
  AffineAddExpr,
  AffineMulExpr,
  AffineModExpr,
  AffineFloorDivExpr,
  AffineCeilDivExpr,
  AffineConstantExpr,
  AffineDimExpr,
  AffineSymbolExpr,
];
