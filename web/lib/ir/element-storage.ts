// Between JavaScript's arrays and the bytes in which MLIR stores elements: little-endian, each in
// whole bytes, with the bits above its width clear.

import { describeValue } from "../diagnostics/errors.ts";
import { BoolAttr, FloatAttr, IntegerAttr } from "./builtin-attributes.ts";
import { F32Type, F64Type, FloatType } from "./builtin-types.ts";
import { expectNumber, fitInteger, integerFormatOf, readInteger } from "./numbers.ts";
import type { Type } from "./type.ts";

/** A typed array of integers or floats. */
export type NumericArray =
  | Int8Array
  | Uint8Array
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** One number among an attribute's elements. An attribute must have the elements' type. */
export type NumericElement = number | bigint | boolean | IntegerAttr | BoolAttr | FloatAttr;

export interface ElementOptions {
  /** Truncate integers that do not fit, in place of throwing. */
  wrap?: boolean | undefined;
}

type Stored = Uint8Array<ArrayBuffer>;

/** The signed and the unsigned typed array of each width. */
const integerArrays = [
  [8, Int8Array, Uint8Array],
  [16, Int16Array, Uint16Array],
  [32, Int32Array, Uint32Array],
  [64, BigInt64Array, BigUint64Array],
] as const;

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** @internal */
export function expectElements<T>(values: readonly T[] | NumericArray): ArrayLike<unknown> {
  if (Array.isArray(values) || (ArrayBuffer.isView(values) && "length" in values)) return values;
  throw new TypeError(`elements must be an array or a typed array, not ${describeValue(values)}`);
}

/** @internal The type, in text, of the elements of a typed array. */
export function elementTypeOf(values: NumericArray, signless: boolean): string {
  if (values instanceof Float32Array) return "f32";
  if (values instanceof Float64Array) return "f64";
  for (const [width, Signed, Unsigned] of integerArrays) {
    if (values instanceof Signed) return `${signless ? "" : "s"}i${width}`;
    if (values instanceof Unsigned) return `${signless ? "" : "u"}i${width}`;
  }
  throw new TypeError(`expected a typed array of integers or floats, not ${describeValue(values)}`);
}

/** @internal */
export function storedSizeOf(type: Type): number {
  return Math.ceil((type instanceof FloatType ? type : integerFormatOf(type)).width / 8);
}

function plainValueOf(type: Type, value: unknown): unknown {
  if (!(value instanceof IntegerAttr || value instanceof FloatAttr || value instanceof BoolAttr)) {
    return value;
  }
  if (value.type === type) return value.value;
  throw new TypeError(`${value} cannot be an element of the type ${type} of this context`);
}

function encodeFloats(type: FloatType, values: ArrayLike<unknown>): Uint8Array {
  if (type instanceof F32Type && values instanceof Float32Array) return bytesOf(values);
  const doubles =
    values instanceof Float64Array
      ? values
      : Float64Array.from(values, (value) => expectNumber(plainValueOf(type, value)));
  if (type instanceof F64Type) return bytesOf(doubles);
  return (type as FloatType).core.labFloatsEncode(type, bytesOf(doubles));
}

function encodeIntegers(type: Type, values: ArrayLike<unknown>, wrap: boolean): Uint8Array {
  const format = integerFormatOf(type);
  const { width, takesSigned, takesUnsigned } = format;
  const [, Signed, Unsigned] = integerArrays.find(([bits]) => bits === width) ?? [];
  if (Signed && takesSigned && values instanceof Signed) return bytesOf(values);
  if (Unsigned && takesUnsigned && values instanceof Unsigned) return bytesOf(values);

  const size = storedSizeOf(type);
  const stored = new Uint8Array(values.length * size);
  for (let index = 0; index < values.length; index++) {
    const value = plainValueOf(type, values[index]);
    const given = width === 1 && typeof value === "boolean" ? +value : value;
    let bits = BigInt.asUintN(width, fitInteger(format, given, wrap));
    for (let at = index * size; bits > 0n; bits >>= 8n) stored[at++] = Number(bits & 0xffn);
  }
  return stored;
}

/** @internal Numbers are converted by value, whatever array they come in. */
export function encodeElements(type: Type, values: ArrayLike<unknown>, wrap = false): Uint8Array {
  if (type instanceof FloatType) return encodeFloats(type, values);
  return encodeIntegers(type, values, wrap);
}

/** @internal */
export function decodeIntegers(type: Type, stored: Stored, count: number): bigint[] {
  const format = integerFormatOf(type);
  const size = storedSizeOf(type);
  return Array.from({ length: count }, (_, index) => {
    const bytes = stored.subarray(index * size, (index + 1) * size);
    const bits = bytes.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
    return readInteger(format, bits);
  });
}

/** @internal Gives the narrowest typed array that holds every value of the type. */
export function decodeElements(type: Type, stored: Stored, count: number): NumericArray {
  if (type instanceof FloatType) {
    const { width, core } = type;
    if (type instanceof F32Type) return new Float32Array(stored.buffer);
    if (width === 64) return new Float64Array(stored.buffer);
    const doubles = new Float64Array(core.labFloatsDecode(type, stored).buffer);
    return width > 64 ? doubles : Float32Array.from(doubles);
  }
  const { width, printsUnsigned } = integerFormatOf(type);
  const [bits, Signed, Unsigned] = integerArrays.find(([bits]) => bits >= width) ?? [];
  const Typed = printsUnsigned ? Unsigned : Signed;
  if (!Typed) throw new RangeError(`no typed array holds an ${type}; read 'values' instead`);
  if (bits === width || (bits === 8 && width > 0 && printsUnsigned))
    return new Typed(stored.buffer);
  const values = decodeIntegers(type, stored, count);
  // The classes' constructors share no signature that takes an array.
  return new Typed((bits === 64 ? values : values.map(Number)) as never);
}
