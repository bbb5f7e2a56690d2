// How plain values stand for the attributes of each kind, unless a user's builder says otherwise.

import { describeValue, expectArray, expectType, refusal } from "../diagnostics/errors.ts";
import { AffineMap, AffineMapAttr } from "./affine-map.ts";
import type { Attribute } from "./attribute.ts";
import {
  ArrayAttr,
  BoolAttr,
  DictionaryAttr,
  FloatAttr,
  IntegerAttr,
  StringAttr,
  SymbolRefAttr,
  TypeAttr,
  UnitAttr,
} from "./builtin-attributes.ts";
import type { Context } from "./context.ts";
import { DenseBoolArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr } from "./dense-arrays.ts";
import { DenseElementsAttr } from "./dense-elements.ts";
import { IntegerSet, IntegerSetAttr } from "./integer-set.ts";
import type { Operation } from "./operation.ts";
import { Type, type TypeLike } from "./type.ts";
import { isOperation, type Value } from "./value.ts";

export interface AttributeCodec {
  build(context: Context, value: unknown, operands: readonly Value[]): Attribute | undefined;
  /** Without it, a view gives the attribute itself. */
  read?(attribute: Attribute | undefined): unknown;
}

/** A symbol's name, the names that lead to a nested symbol, or an op that defines a symbol. */
export type SymbolLike = string | readonly string[] | Operation;

const listOf = (value: unknown) => [...expectArray(value as number[], "this")];

export const boolean: AttributeCodec = {
  build: (context, value) => BoolAttr.get(context, value as boolean),
};

export const string: AttributeCodec = {
  build: (context, value) => StringAttr.get(context, expectType(value as string, "string", "this")),
};

export const type: AttributeCodec = {
  build: (context, value) => TypeAttr.get(context.texts.type(value as TypeLike)),
};

/** For a dialect's own attribute. */
export const text: AttributeCodec = {
  build(context, value) {
    if (typeof value === "string") return context.texts.attribute(value);
    throw new TypeError(`expected an Attribute or its text, not ${describeValue(value)}`);
  },
};

export const unit: AttributeCodec = {
  build: (context, value) =>
    expectType(value, "boolean", "this") ? UnitAttr.get(context) : undefined,
  read: (attribute) => attribute !== undefined,
};

export const affineMap: AttributeCodec = {
  build(context, value) {
    if (value instanceof AffineMap) return AffineMapAttr.get(value);
    if (typeof value !== "string") {
      throw new TypeError(`expected an AffineMap or its text, not ${describeValue(value)}`);
    }
    return context.texts.attribute(value.startsWith("affine_map") ? value : `affine_map<${value}>`);
  },
};

/** The names that lead to `op` from the nearest module. */
function pathOf(op: Operation): string[] {
  const name = op.attributes.get("sym_name");
  if (!(name instanceof StringAttr)) throw new TypeError(`'${op.name}' defines no symbol`);
  const { parent } = op;
  const isNested = parent?.name !== "builtin.module" && parent?.attributes.has("sym_name");
  return parent && isNested ? [...pathOf(parent), name.value] : [name.value];
}

export const symbol: AttributeCodec = {
  build(context, value) {
    if (typeof value === "string" && value.startsWith("@")) return context.texts.attribute(value);
    return SymbolRefAttr.get(context, isOperation(value) ? pathOf(value) : (value as string));
  },
};

export function integer(typeText: string): AttributeCodec {
  return { build: ({ texts }, value) => IntegerAttr.get(texts.type(typeText), value as number) };
}

export function float(typeText: string): AttributeCodec {
  return { build: ({ texts }, value) => FloatAttr.get(texts.type(typeText), value as number) };
}

export function denseArray(element: "i32" | "i64"): AttributeCodec {
  const DenseArray = element === "i32" ? DenseI32ArrayAttr : DenseI64ArrayAttr;
  return { build: (context, value) => DenseArray.get(context, value as number[]) };
}

export const denseBooleans: AttributeCodec = {
  build: (context, value) => DenseBoolArrayAttr.get(context, value as boolean[]),
};

export function denseElements(element: string): AttributeCodec {
  return {
    build({ texts }, value) {
      const values = listOf(value);
      return DenseElementsAttr.get(texts.type(`tensor<${values.length}x${element}>`), values);
    },
  };
}

/** The cases of a switch have the type of its first operand. A vector cannot be empty. */
export const caseValues: AttributeCodec = {
  build({ texts }, value, [flag]) {
    const values = listOf(value);
    if (values.length === 0) return undefined;
    return DenseElementsAttr.get(texts.type(`vector<${values.length}x${flag?.type}>`), values);
  },
};

export function arrayOf(element: AttributeCodec): AttributeCodec {
  return {
    build(context, value) {
      const elements = listOf(value).map((item) =>
        context.attributeBuilders.convert(item, element),
      );
      return ArrayAttr.get(context, elements as Attribute[]);
    },
  };
}

function expectCase(value: unknown, cases: readonly string[]): string {
  if (cases.includes(value as string)) return value as string;
  const Failure = typeof value === "string" ? RangeError : TypeError;
  const names = cases.map((name) => `"${name}"`).join(", ");
  throw new Failure(`expected one of ${names}, not ${describeValue(value)}`);
}

/** An enum, given as the text of the attribute for each case. */
export function choice(texts: Record<string, string>): AttributeCodec {
  const cases = Object.keys(texts);
  return {
    build: (context, value) => context.texts.attribute(texts[expectCase(value, cases)] as string),
    read(attribute) {
      const found =
        attribute &&
        cases.find((name) =>
          attribute.context.texts.attribute(texts[name] as string).equals(attribute),
        );
      if (!attribute || found !== undefined) return found;
      throw refusal("invalid-attribute", `${attribute} is none of ${cases.join(", ")}`);
    },
  };
}

/** An enum whose cases combine. In `template`, a `$` stands for the list of them. */
export function flags(template: string, cases: readonly string[]): AttributeCodec {
  return {
    build({ texts }, value) {
      const names = (Array.isArray(value) ? [...value] : [value]).map((name) =>
        expectCase(name, cases),
      );
      return texts.attribute(template.replace("$", names.join() || "none"));
    },
    read(attribute) {
      const list = attribute?.toString().slice(template.indexOf("$"), -1);
      return list?.split(/, */).filter((name) => name !== "none");
    },
  };
}

const deepestPlainValue = 200;
let depth = 0;

function buildNested(context: Context, value: object): Attribute {
  if (depth === deepestPlainValue) {
    throw new RangeError(`this value contains itself, or nests more than ${depth} deep`);
  }
  const convert = (item: unknown) => context.attributeBuilders.convert(item, any) as Attribute;
  depth++;
  try {
    if (Array.isArray(value)) return ArrayAttr.get(context, Array.from(value, convert));
    return DictionaryAttr.get(
      context,
      Object.entries(value).map(([name, item]) => [name, convert(item)] as const),
    );
  } finally {
    depth--;
  }
}

/** Where any attribute may stand, the value's own type decides. */
export const any: AttributeCodec = {
  build(context, value) {
    const { texts } = context;
    if (typeof value === "boolean") return BoolAttr.get(context, value);
    if (typeof value === "string") return StringAttr.get(context, value);
    if (typeof value === "bigint" || (Number.isInteger(value) && !Object.is(value, -0))) {
      return IntegerAttr.get(texts.type("i64"), value as number);
    }
    if (typeof value === "number") return FloatAttr.get(texts.type("f64"), value);
    if (value instanceof Type) return TypeAttr.get(value);
    if (value instanceof AffineMap) return AffineMapAttr.get(value);
    if (value instanceof IntegerSet) return IntegerSetAttr.get(value);
    if (Array.isArray(value) || value?.constructor === Object)
      return buildNested(context, value as object);
    throw new TypeError(
      `${describeValue(value)} is no Attribute, and no attribute builder takes it`,
    );
  },
};
