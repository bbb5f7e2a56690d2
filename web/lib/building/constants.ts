// The attribute that a constant of some type holds.

import { describeValue } from "../diagnostics/errors.ts";
import { Attribute } from "../ir/attribute.ts";
import { BoolAttr, FloatAttr, IntegerAttr } from "../ir/builtin-attributes.ts";
import { IndexType, IntegerType } from "../ir/builtin-types.ts";
import { DenseElementsAttr } from "../ir/dense-elements.ts";
import { FloatType } from "../ir/float-types.ts";
import { ShapedType } from "../ir/shaped-types.ts";
import type { Type } from "../ir/type.ts";

type Scalar = number | bigint | boolean;

/** For a shaped type: one value for all elements, or all of them in row-major order. */
export type ConstantValue = Scalar | ArrayLike<Scalar> | Attribute;

export function constantAttribute(type: Type, value: ConstantValue, wrap = false): Attribute {
  if (value instanceof Attribute) {
    if (value.type.equals(type)) return value;
    throw new TypeError(`${value} is not of type ${type}`);
  }
  if (type instanceof FloatType) return FloatAttr.get(type, value as number);
  if (type instanceof IntegerType && type.width === 1 && typeof value === "boolean") {
    return BoolAttr.get(type.context, value);
  }
  if (type instanceof IntegerType || type instanceof IndexType)
    return IntegerAttr.get(type, value as number, { wrap });
  if (!(type instanceof ShapedType)) {
    throw new TypeError(`${describeValue(value)} cannot be a constant of type ${type}`);
  }
  if (typeof value === "object") return DenseElementsAttr.get(type, value as number[], { wrap });
  return DenseElementsAttr.getSplat(type, value, { wrap });
}
