import { Attribute } from "./attribute.ts";
import type { Context } from "./context.ts";
import {
  decodeElements,
  encodeElements,
  expectElements,
  type NumericArray,
} from "./element-storage.ts";
import { Type } from "./type.ts";

function denseArray<T>(
  context: Context,
  elementType: string,
  values: readonly unknown[] | NumericArray,
): T {
  const element = Type.parse(context, elementType);
  const stored = encodeElements(element, expectElements(values));
  return context.core.labDenseArrayAttrGet(element, BigInt(values.length), stored) as T;
}

/** `array<i32: 1, 2>`. The common element types each have a subclass, with `get` and `values`. */
export class DenseArrayAttr extends Attribute {
  get elementType(): Type {
    return this.core.mlirDenseArrayAttrGetElementType(this);
  }

  get length(): number {
    return this.core.mlirDenseArrayGetNumElements(this);
  }

  /** A copy, in the narrowest typed array that holds the element type. */
  toTypedArray(): NumericArray {
    return decodeElements(this.elementType, this.core.labAttributeGetStored(this), this.length);
  }
}

/** `array<i1: ...>`. */
export class DenseBoolArrayAttr extends DenseArrayAttr {
  static get(context: Context, values: readonly boolean[] | NumericArray): DenseBoolArrayAttr {
    return denseArray(context, "i1", values);
  }

  get values(): readonly boolean[] {
    return Array.from<number | bigint, boolean>(this.toTypedArray(), Boolean);
  }
}

/** `array<i8: ...>`. */
export class DenseI8ArrayAttr extends DenseArrayAttr {
  static get(
    context: Context,
    values: readonly (number | bigint)[] | NumericArray,
  ): DenseI8ArrayAttr {
    return denseArray(context, "i8", values);
  }

  get values(): readonly number[] {
    return Array.from<number | bigint, number>(this.toTypedArray(), Number);
  }
}

/** `array<i16: ...>`. */
export class DenseI16ArrayAttr extends DenseArrayAttr {
  static get(
    context: Context,
    values: readonly (number | bigint)[] | NumericArray,
  ): DenseI16ArrayAttr {
    return denseArray(context, "i16", values);
  }

  get values(): readonly number[] {
    return Array.from<number | bigint, number>(this.toTypedArray(), Number);
  }
}

/** `array<i32: ...>`. */
export class DenseI32ArrayAttr extends DenseArrayAttr {
  static get(
    context: Context,
    values: readonly (number | bigint)[] | NumericArray,
  ): DenseI32ArrayAttr {
    return denseArray(context, "i32", values);
  }

  get values(): readonly number[] {
    return Array.from<number | bigint, number>(this.toTypedArray(), Number);
  }
}

/** `array<i64: ...>`. */
export class DenseI64ArrayAttr extends DenseArrayAttr {
  static get(
    context: Context,
    values: readonly (number | bigint)[] | NumericArray,
  ): DenseI64ArrayAttr {
    return denseArray(context, "i64", values);
  }

  get values(): readonly bigint[] {
    return Array.from<number | bigint, bigint>(this.toTypedArray(), BigInt);
  }
}

/** `array<f32: ...>`. */
export class DenseF32ArrayAttr extends DenseArrayAttr {
  static get(context: Context, values: readonly number[] | NumericArray): DenseF32ArrayAttr {
    return denseArray(context, "f32", values);
  }

  get values(): readonly number[] {
    return Array.from<number | bigint, number>(this.toTypedArray(), Number);
  }
}

/** `array<f64: ...>`. */
export class DenseF64ArrayAttr extends DenseArrayAttr {
  static get(context: Context, values: readonly number[] | NumericArray): DenseF64ArrayAttr {
    return denseArray(context, "f64", values);
  }

  get values(): readonly number[] {
    return Array.from<number | bigint, number>(this.toTypedArray(), Number);
  }
}
