// Parameters are kept as attributes, and reach scripts as the plain values that C++ would have.

import { expectArray } from "../../diagnostics/errors.ts";
import type { AffineMapAttr } from "../../ir/affine-map.ts";
import { Attribute } from "../../ir/attribute.ts";
import * as codecs from "../../ir/attribute-codecs.ts";
import { ArrayAttr, BoolAttr, IntegerAttr, TypeAttr } from "../../ir/builtin-attributes.ts";
import type { Context } from "../../ir/context.ts";
import type { AttributeRecord } from "../../tablegen/records.ts";
import type { FieldCodec } from "../hooks/directives.ts";
import { plainInteger } from "../hooks/lease.ts";
import { type Syntax, SyntaxKind } from "./syntax.ts";

type Values = NonNullable<Syntax["values"]>;

function bitsOf({ cases, isBits }: Values, text: string): bigint {
  const words = isBits ? text.split(/\s*[|,]\s*/) : [text];
  return words.reduce((bits, word) => {
    const found = cases.find((one) => one.text === word);
    if (found) return bits | found.value;
    throw new RangeError(`"${word}" is not one of ${cases.map((one) => one.text).join(", ")}`);
  }, 0n);
}

function textOf({ cases, separator }: Values, stored: IntegerAttr): string {
  const value = BigInt.asUintN(Number(String(stored.type).slice(1)), stored.value);
  const bits = cases.filter((one) => !one.isGroup && one.value & value);
  const whole = cases.find((one) => one.value === value);
  return whole?.text ?? bits.map(({ text }) => text).join(separator);
}

function store(context: Context, syntax: Syntax, value: unknown): Attribute | undefined {
  const { kind, type = "", values, element } = syntax;
  if (value === undefined || value === null) return context.core.labAbsentAttribute();
  if (value instanceof Attribute) return value;
  if (element && kind === SyntaxKind.Optional) return store(context, element, value);
  if (element) {
    const all = expectArray(value as unknown[], "this").map((one) => store(context, element, one));
    return ArrayAttr.get(context, all as Attribute[]);
  }
  if (values) {
    const bits = typeof value === "string" ? bitsOf(values, value) : (value as number);
    return IntegerAttr.get(context.texts.type(type), bits, { wrap: true });
  }
  const codec = {
    [SyntaxKind.Type]: codecs.type,
    [SyntaxKind.Integer]: type === "i1" ? codecs.boolean : codecs.integer(type),
    [SyntaxKind.Float]: codecs.float(type),
    [SyntaxKind.AffineMap]: codecs.affineMap,
  }[kind as number];
  return context.attributeBuilders.convert(value, codec ?? codecs.any);
}

function load(syntax: Syntax, stored: Attribute | undefined): unknown {
  const { kind, values, element } = syntax;
  if (!stored || stored.equals(stored.context.core.labAbsentAttribute())) return undefined;
  if (element && kind === SyntaxKind.Optional) return load(element, stored);
  if (element && stored instanceof ArrayAttr) return [...stored].map((one) => load(element, one));
  if (stored instanceof TypeAttr) return stored.value;
  if (kind === SyntaxKind.Attribute || kind === SyntaxKind.DenseArray) return stored;
  if (stored instanceof BoolAttr || !(stored instanceof IntegerAttr)) {
    return "value" in stored ? (stored as AffineMapAttr).value : stored;
  }
  return values ? textOf(values, stored) : plainInteger(stored.value);
}

export function parameterCodec(context: Context, name: string, syntax: Syntax): FieldCodec {
  return {
    name,
    store: (value) => store(context, syntax, value) as Attribute,
    load: (stored) => load(syntax, stored),
  };
}

/** By the name of upstream's record: `I32Attr`, `SI8Attr`, `F32ArrayAttr`, `DenseI32ArrayAttr`. */
function codecOfRecord(record: string): codecs.AttributeCodec | undefined {
  const [, isDense, scalar, isArray] =
    /^(Dense)?((?:[SU]?I|F)\d+|Index)(Array)?Attr$/.exec(record) ?? [];
  const type = scalar?.toLowerCase();
  if (!type) {
    if (record === "UnitAttr") return codecs.unit;
    return /^(Flat)?SymbolRefAttr$/.test(record) ? codecs.symbol : undefined;
  }
  if (isDense) return type === "i32" || type === "i64" ? codecs.denseArray(type) : undefined;
  const codec = type.startsWith("f") ? codecs.float(type) : codecs.integer(type);
  return isArray ? codecs.arrayOf(codec) : type === "i1" ? codecs.boolean : codec;
}

/** An op's attribute is read as an attribute, and may be given as a plain value. */
export function attributeCodec(
  context: Context,
  { name, base = "" }: AttributeRecord,
  syntax: Syntax,
): FieldCodec {
  const codec = codecOfRecord(base);
  const storeAsDeclared = (value: unknown) =>
    codec && value !== undefined && value !== null
      ? context.attributeBuilders.convert(value, codec)
      : store(context, syntax, value);
  return { name, store: (value) => storeAsDeclared(value) as Attribute, load: (stored) => stored };
}
