// How an op is written, for the reader of a parse error.

import type { OpModel } from "./op-model.ts";

/** Linalg's named ops share one parser. */
const namedLinalgFormat =
  "`ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)` " +
  "(`->` type(results))?";

function variableOf(op: OpModel, name: string): string {
  const parts = [...op.inputs, ...op.results, ...op.successors, ...op.regions];
  const { role, count, constraint } = parts.find(({ odsName }) => odsName === name) ?? {};
  const more = count === "many" || count === "lists" ? "..." : "";
  if (role === "region") return `{${name}}${more}`;
  if (role === "successor") return `^${name}${more}`;
  if (role === "operand" || role === "result") return `%${name}${more}`;
  if (constraint?.name === "UnitAttr") return "";
  return /Symbol(Ref|Name)Attr/.test(constraint?.name ?? "") ? `@${name}` : `<${name}>`;
}

/** An `assemblyFormat` with its literals unquoted and its variables as they look in IR. */
function readableFormat(op: OpModel, format: string): string {
  const results = op.results.map(({ odsName }) => variableOf(op, odsName)).join(", ");
  return `${results && `${results} = `}${format}`
    .replace(/custom<\w+>\(attr-dict\)|attr-dict(-with-keyword)?|prop-dict/g, "")
    .replace(/custom<(\w+)>\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/g, "<$1>")
    .replace(/<\w+Type>|(?<=[\w)])\^|`\\n`/g, "")
    .replace(/qualified\((type\([^()]*\)|[^()]*)\)/g, "$1")
    .replace(/functional-type\(([^,]*),\s*([^)]*)\)/g, "(type($1)) -> type($2)")
    .replace(/\$(\w+)/g, (_, name) => variableOf(op, name))
    .replaceAll("`", "")
    .replace(/\s+/g, " ")
    .replace(/([([]) | ([,)\]])/g, "$1$2")
    .replace(/\.\.\.(?<=type\([^()]*)/g, "")
    .trim();
}

function genericFormat({ name, inputs, regions }: OpModel): string {
  const namesOf = (wanted: string) =>
    inputs.filter(({ role }) => role === wanted).map(({ odsName }) => odsName);
  const properties = namesOf("attribute").map((key) => `${key} = ...`);
  return [
    `"${name}"(${namesOf("operand")
      .map((operand) => `$${operand}`)
      .join(", ")})`,
    properties.length > 0 ? `<{${properties.join(", ")}}>` : "",
    regions.length > 0 ? `(${regions.map(({ odsName }) => `$${odsName}`).join(", ")})` : "",
    ": functional-type(operands, results)",
  ].join(" ");
}

/** The format if it is all declared, else an example, else what ODS knows: the generic form. */
export function syntaxOf(op: OpModel, example: string | undefined): string {
  const isNamedLinalg = op.hasNamedBody && op.inputs.some(({ name }) => name === "outputs");
  const format = isNamedLinalg ? namedLinalgFormat : op.record.text("assemblyFormat");
  const isPartlyCpp = !format || /custom<\w+>\((?!attr-dict|\$overflowFlags)/.test(format);
  if (example && isPartlyCpp) return example;
  return readableFormat(op, format ? `${op.name} ${format}` : genericFormat(op));
}
