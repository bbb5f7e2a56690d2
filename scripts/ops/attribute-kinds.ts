// Decides, from an attribute's constraint, which plain values stand for it.

import type { OdsRecord } from "./records.ts";

export interface Enumeration {
  name: string;
  cases: string[];
}

export interface AttributeKind {
  /** The name by which `registerAttributeBuilder` knows it. */
  name: string;
  /** An expression over web/lib/ir/attribute-codecs.ts, which is imported as `codecs`. */
  codec: string;
  /** The TypeScript types of the plain values going in, and of what a view reads. */
  input: string;
  output: string;
  enumeration?: Enumeration | undefined;
}

type Conversion = Omit<AttributeKind, "name">;

const integer = "number | bigint";
const integers = `readonly (${integer})[]`;

const byStorage: Record<string, [codec: string, input: string, output: string]> = {
  AffineMapAttr: ["affineMap", "ods.AffineMap | string", "AffineMapAttr"],
  ArrayAttr: ["arrayOf(codecs.any)", "readonly ods.AttributeLike[]", "ArrayAttr"],
  Attribute: ["any", "ods.AttributeLike", "Attribute"],
  BoolAttr: ["boolean", "boolean", "BoolAttr"],
  DenseBoolArrayAttr: ["denseBooleans", "readonly boolean[]", "DenseBoolArrayAttr"],
  DenseI32ArrayAttr: ['denseArray("i32")', integers, "DenseI32ArrayAttr"],
  DenseI64ArrayAttr: ['denseArray("i64")', integers, "DenseI64ArrayAttr"],
  DictionaryAttr: ["any", "Readonly<Record<string, ods.AttributeLike>>", "DictionaryAttr"],
  FlatSymbolRefAttr: ["symbol", "ods.SymbolLike", "FlatSymbolRefAttr"],
  FloatAttr: ['float("f64")', "number", "FloatAttr"],
  StringAttr: ["string", "string", "StringAttr"],
  SymbolRefAttr: ["symbol", "ods.SymbolLike", "SymbolRefAttr"],
  TypeAttr: ["type", "ods.TypeLike", "TypeAttr"],
  TypedAttr: ["any", "ods.AttributeLike", "Attribute"],
};

const lastName = (cppName: string) => cppName.trim().split("::").at(-1) as string;

/** `spell` gives the text of the attribute for a case. */
function enumConversion(
  info: OdsRecord,
  spell: (name: string, value: string) => string,
): Conversion {
  const cases = info
    .links("enumerants")
    .map((item) => [item.text("str"), item.text("value")] as const);
  const enumeration = { name: info.text("className"), cases: cases.map(([name]) => name) };
  const { name } = enumeration;
  if (info.is("BitEnumAttr")) {
    const codec = `codecs.flags(${JSON.stringify(spell("$", ""))}, ${JSON.stringify(enumeration.cases)})`;
    return { codec, input: `${name} | readonly ${name}[]`, output: `${name}[]`, enumeration };
  }
  const texts = Object.fromEntries(cases.map(([item, value]) => [item, spell(item, value)]));
  return {
    codec: `codecs.choice(${JSON.stringify(texts)})`,
    input: name,
    output: name,
    enumeration,
  };
}

/** A dialect's attribute whose one parameter is an enum, such as `#llvm.linkage<weak>`. */
function wrappedEnum(record: OdsRecord, storage: string): Conversion | undefined {
  const { file } = record;
  const definition = file
    .instancesOf("AttrDef")
    .find((other) => other.text("cppClassName") === storage);
  const [parameter, ...others] = definition?.dag("parameters") ?? [];
  if (!definition || !parameter || others.length > 0) return undefined;
  const { value } = parameter;
  const className = lastName(typeof value === "string" ? value : value.text("cppType"));
  const info = file
    .instancesOf("EnumAttrInfo")
    .find((other) => other.text("className") === className);
  return (
    info &&
    enumConversion(
      info,
      (name) => `#${definition.text("attrName")}<${name.includes("-") ? `"${name}"` : name}>`,
    )
  );
}

function integerTypeOf(record: OdsRecord): string {
  return record.link("valueType")?.text("bitwidth").replace(/^\d/, "i$&") || "";
}

function convert(record: OdsRecord): Conversion {
  const storage = lastName(record.text("storageType"));
  if (record.is("Property")) {
    // A property is set through the attribute of the same name.
    return wrappedEnum(record, `${storage}Attr`) as Conversion;
  }
  if (record.is("EnumAttrInfo")) {
    return enumConversion(record, (_, value) => `${value} : ${integerTypeOf(record)}`);
  }
  if (storage === "UnitAttr") return { codec: "codecs.unit", input: "boolean", output: "boolean" };
  if (storage === "IntegerAttr") {
    const type = record.name === "IndexAttr" ? "index" : integerTypeOf(record) || "i64";
    if (type === "i1") return { codec: "codecs.boolean", input: "boolean", output: "ods.BoolAttr" };
    return { codec: `codecs.integer("${type}")`, input: integer, output: "ods.IntegerAttr" };
  }
  if (record.name === "AnyIntElementsAttr") {
    return { codec: "codecs.caseValues", input: integers, output: "ods.DenseIntElementsAttr" };
  }
  if (storage === "DenseIntElementsAttr") {
    const type = /\b32-bit/.test(record.text("summary")) ? "i32" : "i64";
    return {
      codec: `codecs.denseElements("${type}")`,
      input: integers,
      output: "ods.DenseIntElementsAttr",
    };
  }
  const elementRecord = record.link("elementAttr");
  if (elementRecord) {
    const element = attributeKindOf(elementRecord);
    return {
      codec: `codecs.arrayOf(${element.codec})`,
      input: `readonly (${element.input} | ods.Attribute)[]`,
      output: "ods.ArrayAttr",
      enumeration: element.enumeration,
    };
  }
  const known = byStorage[storage];
  if (known) return { codec: `codecs.${known[0]}`, input: known[1], output: `ods.${known[2]}` };
  return (
    wrappedEnum(record, storage) ?? {
      codec: "codecs.text",
      input: "string",
      output: "ods.Attribute",
    }
  );
}

export function attributeKindOf(constraint: OdsRecord): AttributeKind {
  // Wrappers such as OptionalAttr and ConfinedAttr say nothing of the value.
  const base = constraint.link("baseAttr");
  if (base) return attributeKindOf(base);
  const name = constraint.isAnonymous ? lastName(constraint.text("storageType")) : constraint.name;
  return { name, ...convert(constraint) };
}
