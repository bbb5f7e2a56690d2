import { expectOptions, expectType } from "../diagnostics/errors.ts";
import { expectInstance } from "../engine/references.ts";
import { Attribute } from "./attribute.ts";
import { StringAttr } from "./builtin-attributes.ts";
import { ComplexType, FloatType, IntegerType } from "./builtin-types.ts";
import type { Context } from "./context.ts";
import {
  decodeElements,
  decodeIntegers,
  type ElementOptions,
  elementTypeOf,
  encodeElements,
  expectElements,
  type NumericArray,
  type NumericElement,
  storedSizeOf,
} from "./element-storage.ts";
import { isIntegerOrIndex } from "./numbers.ts";
import { RankedTensorType, ShapedType } from "./shaped-types.ts";
import type { Type } from "./type.ts";

/** A splat costs MLIR nothing however large it is, but each element costs JavaScript. */
const mostExpandedElements = 2 ** 26;

/** What the elements of a shaped type are made of. A complex element is two numbers. */
class Contents {
  readonly type: ShapedType;
  readonly scalar: Type;
  readonly scalarsPerElement: number;

  constructor(type: Type) {
    this.type = expectInstance(type, ShapedType, "the type of elements");
    const element = this.type.elementType;
    this.scalar = element instanceof ComplexType ? element.elementType : element;
    this.scalarsPerElement = element instanceof ComplexType ? 2 : 1;
  }

  get count(): number {
    return this.type.numElements * this.scalarsPerElement;
  }

  get expandedCount(): number {
    if (this.count <= mostExpandedElements) return this.count;
    throw new RangeError(`this splat has more than 2^26 elements; read it with getSplatValue()`);
  }

  get areNumbers(): boolean {
    return this.scalar instanceof FloatType || isIntegerOrIndex(this.scalar);
  }

  /** Dense `i1`s are stored eight to a byte. */
  get areBits(): boolean {
    const { elementType } = this.type;
    return elementType instanceof IntegerType && elementType.width === 1;
  }

  expectAll<T>(values: readonly T[] | NumericArray): ArrayLike<unknown> {
    const { length } = expectElements(values);
    if (length === this.count) return values;
    const hint = length === 1 ? "; getSplat repeats one value" : "";
    throw new RangeError(`${this.type} needs ${this.count} values, not ${length}${hint}`);
  }

  /** `values` are all the elements, or the one of a splat. */
  makeDense(values: ArrayLike<unknown>, options: ElementOptions): DenseElementsAttr {
    expectOptions(options, ["wrap"], "dense elements");
    const { type } = this;
    if (!this.areNumbers) {
      const strings = Array.from(values, (value) =>
        value instanceof StringAttr
          ? value.value
          : expectType(value, "string", `an element of ${type}`),
      );
      return type.core.labDenseStringElementsAttrGet(
        type,
        strings as string[],
      ) as DenseElementsAttr;
    }
    const stored = encodeElements(this.scalar, values, options.wrap);
    const packed = this.areBits ? packBits(stored) : stored;
    return type.core.labDenseElementsAttrGet(type, packed) as DenseElementsAttr;
  }
}

/** MLIR marks a splat of bits by one byte that is all ones or all zeros. */
function packBits(bits: Uint8Array): Uint8Array {
  if (bits.length > 0 && bits.every((bit) => bit === bits[0]))
    return Uint8Array.of(bits[0] ? 255 : 0);
  const packed = new Uint8Array(Math.ceil(bits.length / 8));
  bits.forEach((bit, index) => {
    packed[index >> 3] = (packed[index >> 3] as number) | (bit << (index & 7));
  });
  return packed;
}

/** Returns every element of dense numbers, each in whole bytes. */
function expand(attribute: DenseElementsAttr, contents: Contents): Uint8Array<ArrayBuffer> {
  const stored = attribute.core.labAttributeGetStored(attribute);
  const { isSplat } = attribute;
  const length = isSplat ? contents.expandedCount : contents.count;
  if (contents.areBits) {
    const bitAt = (index: number) => ((stored[index >> 3] as number) >> (index & 7)) & 1;
    return new Uint8Array(length).map((_, index) => bitAt(isSplat ? 0 : index));
  }
  if (!isSplat) return stored;
  const repeated = new Uint8Array(length * storedSizeOf(contents.scalar));
  repeated.set(stored.subarray(0, repeated.length));
  for (let done = stored.length; done > 0 && done < repeated.length; done *= 2) {
    repeated.copyWithin(done, 0, done);
  }
  return repeated;
}

export interface TypedArrayOptions {
  /** Default: one dimension. */
  shape?: readonly number[] | undefined;
  /** Whether an `Int32Array` gives `i32` or `si32`. Default: true. */
  signless?: boolean | undefined;
}

/**
 * `dense<[1, 2]> : tensor<2xi32>`. Elements go in and come out as a flat list in row-major order,
 * with each complex number as its real and then its imaginary part.
 */
export abstract class DenseElementsAttr extends Attribute {
  /** `type` must have a static shape. Floats are rounded to it; integers must fit. */
  static get(
    type: Type,
    values: readonly (NumericElement | string | StringAttr)[] | NumericArray,
    options: ElementOptions = {},
  ): DenseElementsAttr {
    const contents = new Contents(type);
    return contents.makeDense(contents.expectAll(values), options);
  }

  /** Every element is `value`, which is a pair for a complex type. */
  static getSplat(
    type: Type,
    value: NumericElement | string | StringAttr | readonly [NumericElement, NumericElement],
    options: ElementOptions = {},
  ): DenseElementsAttr {
    const contents = new Contents(type);
    const parts = Array.isArray(value) ? value : [value];
    if (parts.length !== contents.scalarsPerElement) {
      const wanted = contents.scalarsPerElement === 1 ? "one value" : "a pair of numbers";
      throw new TypeError(`a splat of ${type} needs ${wanted}`);
    }
    return contents.makeDense(contents.count === 0 ? [] : parts, options);
  }

  /** A tensor whose element type is that of the typed array. */
  static fromTypedArray(
    context: Context,
    values: NumericArray,
    options: TypedArrayOptions = {},
  ): DenseElementsAttr {
    expectOptions(options, ["shape", "signless"], "fromTypedArray");
    const element = elementTypeOf(values, options.signless ?? true);
    const type = RankedTensorType.get(context, options.shape ?? [values.length], element);
    return DenseElementsAttr.get(type, values);
  }

  override get type(): ShapedType {
    return super.type as ShapedType;
  }

  /** The number of elements. */
  get length(): number {
    return this.type.numElements;
  }

  /** Whether all elements are equal, and stored once. */
  get isSplat(): boolean {
    return this.core.mlirDenseElementsAttrIsSplat(this);
  }

  /** Throws unless this is a splat. A complex number comes as an `ArrayAttr` of its parts. */
  getSplatValue(): Attribute {
    if (this.isSplat) return this.core.mlirDenseElementsAttrGetSplatValue(this);
    throw new RangeError("these elements are not a splat; ask 'isSplat' first");
  }

  abstract get values(): readonly bigint[] | readonly number[] | readonly string[];

  /** A copy, in the narrowest typed array that holds the element type; `i1` gives a `Uint8Array`. */
  toTypedArray(): NumericArray {
    const contents = new Contents(this.type);
    return decodeElements(contents.scalar, expand(this, contents), contents.count);
  }
}

/** Dense integers or indices. */
export class DenseIntElementsAttr extends DenseElementsAttr {
  /** Each as `IntegerAttr.value` would read it. */
  get values(): readonly bigint[] {
    const contents = new Contents(this.type);
    return decodeIntegers(contents.scalar, expand(this, contents), contents.count);
  }
}

/** Dense floating-point numbers. */
export class DenseFPElementsAttr extends DenseElementsAttr {
  get values(): readonly number[] {
    return Array.from(this.toTypedArray());
  }

  override toTypedArray(): Float32Array | Float64Array {
    return super.toTypedArray() as Float32Array | Float64Array;
  }
}

/** Dense strings, whose element type is not a number. */
export class DenseStringElementsAttr extends DenseElementsAttr {
  get values(): readonly string[] {
    const stored = this.core.labDenseStringElementsAttrGetStored(this);
    return this.isSplat ? Array(new Contents(this.type).expandedCount).fill(stored[0]) : stored;
  }

  /** Throws: strings have no typed array. */
  override toTypedArray(): never {
    throw new TypeError("no typed array holds strings; read 'values' instead");
  }
}

/** `dense_resource<weights> : tensor<4xf32>`: numbers that are printed at the end of the file. */
export class DenseResourceElementsAttr extends Attribute {
  /** The resource is renamed if `name` is taken. It lives as long as the context. */
  static get(
    type: Type,
    name: string,
    values: readonly NumericElement[] | NumericArray,
  ): DenseResourceElementsAttr {
    const contents = new Contents(type);
    // MLIR prints a resource's name without quotes.
    if (!/^[a-z_][\w$.]*$/i.test(expectType(name, "string", "the name of a resource"))) {
      throw new RangeError(`the name of a resource must be an identifier, not "${name}"`);
    }
    const stored = encodeElements(contents.scalar, contents.expectAll(values));
    return type.core.labDenseResourceElementsAttrGet(
      type,
      name,
      stored,
    ) as DenseResourceElementsAttr;
  }

  override get type(): ShapedType {
    return super.type as ShapedType;
  }

  /** A copy. Throws if the file left the data out. */
  toTypedArray(): NumericArray {
    const { scalar, count } = new Contents(this.type);
    const stored = this.core.labAttributeGetStored(this);
    if (stored.length === count * storedSizeOf(scalar))
      return decodeElements(scalar, stored, count);
    throw new RangeError(`the ${stored.length} bytes of this resource are not a ${this.type}`);
  }
}

/** @internal */
export function holdsFloats(type: Type): boolean {
  return new Contents(type).scalar instanceof FloatType;
}
