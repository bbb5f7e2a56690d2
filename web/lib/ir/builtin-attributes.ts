import { describeValue, expectType } from "../diagnostics/errors.ts";
import { fromCore } from "../engine/references.ts";
import { Attribute } from "./attribute.ts";
import { FloatType, IndexType, IntegerType } from "./builtin-types.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import { Type } from "./type.ts";

function describeType(type: unknown): string {
  return type instanceof Type ? `the type ${type}` : describeValue(type);
}

function widthOf(type: Type): number {
  if (type instanceof IntegerType) return type.width;
  if (type instanceof IndexType) return 64;
  throw new TypeError(
    `an IntegerAttr needs an IntegerType or IndexType, not ${describeType(type)}`,
  );
}

/** MLIR prints a signless integer as a signed one, except for `i1`. */
function printsUnsigned(type: Type): boolean {
  return type instanceof IntegerType && (type.isUnsigned || (type.width === 1 && !type.isSigned));
}

function asBigInt(value: bigint | number): bigint {
  if (typeof value === "bigint") return value;
  if (typeof value !== "number") {
    throw new TypeError(`an integer must be a bigint or a number, not ${describeValue(value)}`);
  }
  if (Number.isSafeInteger(value)) return BigInt(value);
  throw new RangeError(`${value} is not a safe integer; pass a bigint`);
}

export class IntegerAttr extends Attribute {
  /** `value` must fit the type, read as signed or as unsigned, unless `wrap` is set. */
  static get(type: Type, value: bigint | number, options: { wrap?: boolean } = {}): IntegerAttr {
    const width = widthOf(type);
    const given = asBigInt(value);
    const signed = BigInt.asIntN(width, given);
    const unsigned = BigInt.asUintN(width, given);
    const fits =
      (given === signed && !(type instanceof IntegerType && type.isUnsigned)) ||
      (given === unsigned && !(type instanceof IntegerType && type.isSigned));
    if (!fits && !options.wrap) {
      throw new RangeError(`${given} does not fit ${type}; pass { wrap: true } to truncate it`);
    }

    const attribute =
      width <= 64
        ? type.core.mlirIntegerAttrGet(type, signed)
        : Attribute.parse(type.context, `${printsUnsigned(type) ? unsigned : signed} : ${type}`);
    // An `i1` otherwise comes back as a BoolAttr.
    if (attribute instanceof IntegerAttr) return attribute;
    return new IntegerAttr(fromCore, type.context, attribute.id);
  }

  /** The value as MLIR prints it: `255 : i8` is `-1n`. */
  get value(): bigint {
    const { type } = this;
    const width = widthOf(type);
    if (width > 64) return BigInt(this.toString().split(" ", 1)[0] as string);
    const bits = this.core.mlirIntegerAttrGetValueSInt(this);
    return printsUnsigned(type) ? BigInt.asUintN(width, bits) : BigInt.asIntN(width, bits);
  }

  get unsignedValue(): bigint {
    return BigInt.asUintN(widthOf(this.type), this.value);
  }
}

/** `true` or `false`: an integer attribute of type `i1`. */
export class BoolAttr extends Attribute {
  static get(context: Context, value: boolean): BoolAttr {
    const bit = BigInt(expectType(value, "boolean", "the value of a BoolAttr"));
    return coreOf(context).mlirIntegerAttrGet(IntegerType.getSignless(context, 1), bit) as BoolAttr;
  }

  get value(): boolean {
    return this.unsignedValue === 1n;
  }

  get unsignedValue(): bigint {
    return BigInt.asUintN(1, this.core.mlirIntegerAttrGetValueSInt(this));
  }
}

export class FloatAttr extends Attribute {
  /** `value` is rounded to the type. */
  static get(type: Type, value: number): FloatAttr {
    if (!(type instanceof FloatType)) {
      throw new TypeError(`a FloatAttr needs a FloatType, not ${describeType(type)}`);
    }
    if (typeof value !== "number") {
      throw new TypeError(`a float must be a number, not ${describeValue(value)}`);
    }
    return type.core.mlirFloatAttrDoubleGet(type, value) as FloatAttr;
  }

  get value(): number {
    return this.core.mlirFloatAttrGetValueDouble(this);
  }
}

export class StringAttr extends Attribute {
  static get(context: Context, value: string): StringAttr {
    return coreOf(context).mlirStringAttrGet(value) as StringAttr;
  }

  get value(): string {
    return this.core.mlirStringAttrGetValue(this);
  }
}

export class TypeAttr extends Attribute {
  static get(type: Type): TypeAttr {
    if (type instanceof Type) return type.core.mlirTypeAttrGet(type) as TypeAttr;
    throw new TypeError(`a TypeAttr needs a Type, not ${describeValue(type)}`);
  }

  get value(): Type {
    return this.core.mlirTypeAttrGetValue(this);
  }
}

export class UnitAttr extends Attribute {
  static get(context: Context): UnitAttr {
    return coreOf(context).mlirUnitAttrGet();
  }
}

export class ArrayAttr extends Attribute implements Iterable<Attribute> {
  static get(context: Context, elements: readonly Attribute[]): ArrayAttr {
    return coreOf(context).labArrayAttrGet(elements) as ArrayAttr;
  }

  get elements(): readonly Attribute[] {
    return this.core.labArrayAttrGetElements(this);
  }

  [Symbol.iterator](): Iterator<Attribute> {
    return this.elements.values();
  }
}
