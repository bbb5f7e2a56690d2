// An op's record, reduced to what its builder, its view and its documentation need.

import { type AttributeKind, attributeKindOf } from "./attribute-kinds.ts";
import { odsFiles } from "./manifest.ts";
import { camelCase, viewNameOf } from "./names.ts";
import { OdsFile, type OdsRecord } from "./records.ts";

export type Role = "operand" | "attribute" | "result" | "successor" | "region";

export interface Part {
  role: Role;
  odsName: string;
  name: string;
  summary: string;
  count: "one" | "optional" | "many" | "lists";
  constraint: OdsRecord;
  kind?: AttributeKind;
}

export interface OpModel {
  name: string;
  className: string;
  builderName: string;
  summary: string;
  description: string;
  /** Operands and attributes, in ODS's order. */
  inputs: Part[];
  results: Part[];
  successors: Part[];
  regions: Part[];
  /** As in OpDefinition of web/lib/building/op-definition.ts. */
  resultTypes: "given" | "inferred" | "outputs" | string[];
  hasOperandSegments: boolean;
  hasNamedBody: boolean;
  terminator: string | undefined;
  record: OdsRecord;
  /** The traits of its C++ class, as they are written there. */
  traits: string;
}

function countOf(constraint: OdsRecord): Part["count"] {
  if (constraint.is("VariadicOfVariadic")) return "lists";
  if (["Variadic", "VariadicRegion", "VariadicSuccessor"].some((name) => constraint.is(name))) {
    return "many";
  }
  const mayBeLeftOut =
    constraint.is("Optional") ||
    constraint.is("Property") ||
    constraint.text("isOptional") === "1" ||
    constraint.text("defaultValue") !== "";
  return mayBeLeftOut ? "optional" : "one";
}

function partsOf(op: OdsRecord, field: string, usualRole: Role): Part[] {
  const entries = op.dag(field);
  return entries.map(({ name, value }, index) => {
    const record = value as OdsRecord;
    const constraint = record.is("OpVariable") ? (record.link("constraint") as OdsRecord) : record;
    const isAttribute = constraint.is("Attr") || constraint.is("Property");
    const count = countOf(constraint);
    const isAlone = entries.length === 1;
    const odsName = name ?? `${usualRole}${count === "many" ? "s" : isAlone ? "" : index}`;
    return {
      role: isAttribute ? "attribute" : usualRole,
      odsName,
      name: camelCase(odsName),
      summary: oneLine(record.text("summary") || constraint.text("summary")),
      count,
      constraint,
      ...(isAttribute && { kind: attributeKindOf(constraint) }),
    };
  });
}

/** The text of the only type that a constraint admits, if there is just one. */
function fixedType(constraint: OdsRecord | undefined): string | undefined {
  if (!constraint?.text("builderCall")) return undefined;
  if (constraint.name === "Index") return "index";
  if (constraint.is("I")) return `i${constraint.text("bitwidth")}`;
  if (constraint.is("TypeDef")) return `!${constraint.text("typeName")}`;
  if (!constraint.is("PDL_RangeOf")) return undefined;
  const [, element] = /pdl::(\w+)Type>\(\)/.exec(constraint.text("builderCall")) ?? [];
  return element && `!pdl.range<${element.toLowerCase()}>`;
}

function resultTypesOf(op: OdsRecord, results: Part[], traits: string): OpModel["resultTypes"] {
  if (op.is("LinalgStructuredBase_Op")) return "outputs";
  const fixed = results.map(({ count, constraint }) => count === "one" && fixedType(constraint));
  if (fixed.every((text) => typeof text === "string")) return fixed;
  // An op with regions infers from their contents, which do not exist yet when it is made.
  const infers = traits.includes("InferTypeOpInterface::Trait") && op.dag("regions").length === 0;
  return infers ? "inferred" : "given";
}

export function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}

export function dedent(text: string): string {
  const indents = Array.from(text.matchAll(/\n( *)\S/g), ([, spaces = ""]) => spaces.length);
  return text.replace(new RegExp(`^ {0,${Math.min(...indents, 80)}}`, "gm"), "").trim();
}

export const classNameOf = (op: OdsRecord) => op.name.replace(/^[^_]*_/, "");

function modelOf(op: OdsRecord, dialect: string, all: OdsRecord[]): OpModel {
  const traits = op.file.traitsOf(classNameOf(op));
  const results = partsOf(op, "results", "result");
  const inputs = partsOf(op, "arguments", "operand");
  const derived = inputs.map(({ constraint }) => constraint.text("segmentAttrName"));
  const terminatorClass = /SingleBlockImplicitTerminator<(?:\w*::)*(\w+)>/.exec(traits)?.[1];
  const terminator = all.find((other) => classNameOf(other) === terminatorClass);
  const description = dedent(op.text("description"));
  return {
    name: `${dialect}.${op.text("opName")}`,
    className: viewNameOf(classNameOf(op)),
    builderName: camelCase(op.text("opName")),
    summary: oneLine(op.text("summary") || (description.split("\n\n")[0] as string)),
    description,
    inputs: inputs.filter(({ odsName }) => !derived.includes(odsName)),
    results,
    successors: partsOf(op, "successors", "successor"),
    regions: partsOf(op, "regions", "region"),
    resultTypes: resultTypesOf(op, results, traits),
    hasOperandSegments: traits.includes("AttrSizedOperandSegments"),
    hasNamedBody: /return regionBuilder;/.test(op.text("extraClassDeclaration")),
    terminator: terminator && `${dialect}.${terminator.text("opName")}`,
    record: op,
    traits,
  };
}

export function readDialect(dialect: string): OpModel[] {
  const records = (odsFiles[dialect] ?? []).flatMap((path) => new OdsFile(path).instancesOf("Op"));
  // One file of a dialect may include another.
  const ops = [...new Map(records.map((op) => [op.name, op])).values()];
  return ops.map((op) => modelOf(op, dialect, ops));
}
