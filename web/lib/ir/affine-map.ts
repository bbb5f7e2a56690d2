import { expectArray, expectInteger, expectType } from "../diagnostics/errors.ts";
import { expectInstance, Kind, Reference } from "../engine/references.ts";
import {
  AffineExpr,
  type AffineExprLike,
  asAffineExpr,
  asAffineExprs,
  expectAffineCount,
} from "./affine-expr.ts";
import { Attribute } from "./attribute.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";

/** `(d0, d1)[s0] -> (d0 + s0, d1)`. */
export class AffineMap extends Reference {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.AffineMap;
  }

  static get(
    context: Context,
    nDims: number,
    nSymbols: number,
    results: readonly AffineExprLike[],
  ): AffineMap {
    return coreOf(context).labAffineMapGet(
      expectAffineCount(nDims, "the number of dimensions"),
      expectAffineCount(nSymbols, "the number of symbols"),
      asAffineExprs(context, results),
    );
  }

  /** Parses what `toString` prints: "(d0) -> (d0 + 1)". */
  static parse(context: Context, text: string): AffineMap {
    return AffineMapAttr.parse(context, `affine_map<${expectType(text, "string", "a map")}>`).value;
  }

  static getConstant(context: Context, value: number | bigint): AffineMap {
    return AffineMap.get(context, 0, 0, [value]);
  }

  static getEmpty(context: Context): AffineMap {
    return AffineMap.get(context, 0, 0, []);
  }

  static getIdentity(context: Context, nDims: number): AffineMap {
    const length = expectAffineCount(nDims, "the number of dimensions");
    return AffineMap.getPermutation(context, [...Array(length).keys()]);
  }

  /** The identity on the last `nResults` dimensions. */
  static getMinorIdentity(context: Context, nDims: number, nResults: number): AffineMap {
    return AffineMap.getIdentity(context, nDims).getMinorSubmap(nResults);
  }

  static getPermutation(context: Context, permutation: readonly number[]): AffineMap {
    const positions = expectArray(permutation, "a permutation");
    const dims = Array.from(positions, (position) => AffineExpr.getDim(context, position));
    if (new Set(dims).size < dims.length || positions.some((at) => at >= dims.length)) {
      throw new RangeError(`[${positions.join(", ")}] is not a permutation`);
    }
    return AffineMap.get(context, dims.length, 0, dims);
  }

  /** Drops the symbols that none of the maps uses. The maps must have the same inputs. */
  static compressUnusedSymbols(context: Context, maps: readonly AffineMap[]): AffineMap[] {
    return coreOf(context).labAffineMapsCompressUnusedSymbols(maps);
  }

  get nDims(): number {
    return this.core.mlirAffineMapGetNumDims(this);
  }

  get nSymbols(): number {
    return this.core.mlirAffineMapGetNumSymbols(this);
  }

  get nInputs(): number {
    return this.nDims + this.nSymbols;
  }

  get results(): readonly AffineExpr[] {
    return this.core.labAffineMapGetResults(this);
  }

  get isIdentity(): boolean {
    return this.core.mlirAffineMapIsIdentity(this);
  }

  get isPermutation(): boolean {
    return this.core.mlirAffineMapIsPermutation(this);
  }

  get isProjectedPermutation(): boolean {
    return this.core.mlirAffineMapIsProjectedPermutation(this);
  }

  private withResults(results: readonly AffineExpr[]): AffineMap {
    return AffineMap.get(this.context, this.nDims, this.nSymbols, results);
  }

  /** The map with only the results at `positions`. */
  getSubmap(positions: readonly number[]): AffineMap {
    const { results } = this;
    const resultAt = (position: number) =>
      results[expectInteger(position, 0, results.length - 1, "a result's position")] as AffineExpr;
    return this.withResults(Array.from(expectArray(positions, "positions"), resultAt));
  }

  /** The map with only its first `nResults` results. */
  getMajorSubmap(nResults: number): AffineMap {
    const { results } = this;
    expectInteger(nResults, 0, results.length, "the number of results");
    return this.withResults(results.slice(0, nResults));
  }

  /** The map with only its last `nResults` results. */
  getMinorSubmap(nResults: number): AffineMap {
    const { results } = this;
    expectInteger(nResults, 0, results.length, "the number of results");
    return this.withResults(results.slice(results.length - nResults));
  }

  /** Puts `replacement` wherever `expr` occurs. The new map has `nDims` and `nSymbols` inputs. */
  replace(
    expr: AffineExpr,
    replacement: AffineExprLike,
    nDims: number = this.nDims,
    nSymbols: number = this.nSymbols,
  ): AffineMap {
    return this.core.labAffineMapReplace(
      this,
      expr,
      asAffineExpr(this.context, replacement),
      expectAffineCount(nDims, "the number of dimensions"),
      expectAffineCount(nSymbols, "the number of symbols"),
    );
  }

  toString(): string {
    return this.core.labAffineMapPrint(this);
  }
}

/** `affine_map<(d0) -> (d0)>`. */
export class AffineMapAttr extends Attribute {
  static get(map: AffineMap): AffineMapAttr {
    const { core } = expectInstance(map, AffineMap, "the value of an AffineMapAttr");
    return core.mlirAffineMapAttrGet(map) as AffineMapAttr;
  }

  get value(): AffineMap {
    return this.core.mlirAffineMapAttrGetValue(this);
  }
}
