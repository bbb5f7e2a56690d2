// How JavaScript's numbers become MLIR's, and which of them are refused.

import { describeValue, expectArray } from "../diagnostics/errors.ts";
import { IndexType, IntegerType } from "./builtin-types.ts";
import { Type } from "./type.ts";

/** MLIR's marker for a dynamic size, stride or offset. A double holds it exactly. */
export const dynamicSize = -(2 ** 63);

export interface IntegerFormat {
  name: string;
  width: number;
  takesSigned: boolean;
  takesUnsigned: boolean;
  /** MLIR prints a signless integer as a signed one, except for `i1`. */
  printsUnsigned: boolean;
}

const formats = new WeakMap<Type, IntegerFormat>();

export function isIntegerOrIndex(type: unknown): type is IntegerType | IndexType {
  return type instanceof IntegerType || type instanceof IndexType;
}

export function integerFormatOf(type: Type): IntegerFormat {
  let format = formats.get(type);
  if (format) return format;
  if (!isIntegerOrIndex(type)) {
    const found = (type as unknown) instanceof Type ? `the type ${type}` : describeValue(type);
    throw new TypeError(`an integer needs an IntegerType or IndexType, not ${found}`);
  }
  const index = { width: 64, isSigned: false, isUnsigned: false };
  const { width, isSigned, isUnsigned } = type instanceof IntegerType ? type : index;
  format = {
    name: type.toString(),
    width,
    takesSigned: !isUnsigned,
    takesUnsigned: !isSigned,
    printsUnsigned: isUnsigned || (width === 1 && !isSigned),
  };
  formats.set(type, format);
  return format;
}

export function expectNumber(value: unknown): number {
  if (typeof value === "number") return value;
  throw new TypeError(`a float must be a number, not ${describeValue(value)}`);
}

export function asBigInt(value: unknown): bigint {
  if (typeof value === "bigint") return value;
  if (typeof value !== "number") {
    throw new TypeError(`an integer must be a bigint or a number, not ${describeValue(value)}`);
  }
  if (Number.isSafeInteger(value) || value === dynamicSize) return BigInt(value);
  throw new RangeError(`${value} is not a safe integer; pass a whole number or a bigint`);
}

/** Reads the low bits of `bits` as MLIR would print them. */
export function readInteger({ width, printsUnsigned }: IntegerFormat, bits: bigint): bigint {
  return printsUnsigned ? BigInt.asUintN(width, bits) : BigInt.asIntN(width, bits);
}

/** Returns `value` as MLIR would print it, if it fits or may `wrap`. */
export function fitInteger(format: IntegerFormat, value: unknown, wrap = false): bigint {
  const given = asBigInt(value);
  const fits =
    (format.takesSigned && given === BigInt.asIntN(format.width, given)) ||
    (format.takesUnsigned && given === BigInt.asUintN(format.width, given));
  if (fits || wrap) return readInteger(format, given);
  throw new RangeError(`${given} does not fit ${format.name}; pass { wrap: true } to truncate it`);
}

/** Checks a list of sizes or strides. Whether they may be negative is for MLIR to say. */
export function expectSizes(sizes: readonly number[], what: string): number[] {
  return Array.from(expectArray(sizes, what), (size) => {
    if (typeof size !== "number") {
      throw new TypeError(`${what} must hold numbers, not ${describeValue(size)}`);
    }
    if (Number.isSafeInteger(size) || size === dynamicSize) return size;
    throw new RangeError(`${what} must hold whole numbers or ShapedType.dynamic, not ${size}`);
  });
}
