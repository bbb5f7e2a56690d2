// Writes the TypeScript of one dialect: for each op a view, its definition and its builder.

import { asAccessor, asIdentifier } from "./names.ts";
import type { OpModel, Part } from "./op-model.ts";

type ByCount = Record<Part["count"], string>;

function byCount(one: string, absent: string): ByCount {
  const many = `readonly ${one}[]`;
  return { one, optional: `${one} | ${absent}`, many, lists: `readonly (${many})[]` };
}

const inputTypes: Record<string, ByCount> = {
  operand: {
    ...byCount("ods.ValueLike", "undefined"),
    many: "ods.ValuesLike",
    lists: "readonly ods.ValuesLike[]",
  },
  result: byCount("ods.TypeLike", "null"),
  successor: byCount("ods.Block", "undefined"),
};

const outputTypes: Record<string, ByCount> = {
  operand: byCount("ods.Value", "undefined"),
  result: byCount("ods.OpResult", "undefined"),
  successor: byCount("ods.Block", "undefined"),
  region: byCount("ods.Region", "undefined"),
};

function inputType({ role, count, kind }: Part): string {
  if (role === "region") {
    return count === "many" ? "readonly ods.RegionLike<Args, B>[]" : "ods.RegionLike<Args, B>";
  }
  if (!kind) return inputTypes[role]?.[count] as string;
  return `${kind.input} | ods.AttributeObject${count === "optional" ? " | undefined" : ""}`;
}

function outputType({ role, count, kind }: Part): string {
  if (!kind) return outputTypes[role]?.[count] as string;
  return count === "optional" && kind.output !== "boolean"
    ? `${kind.output} | undefined`
    : kind.output;
}

function docComment(lines: string[], indent = ""): string {
  const escaped = lines.filter(Boolean).map((line) => line.replaceAll("*/", "*\\/"));
  if (escaped.length < 2) return escaped.map((line) => `${indent}/** ${line} */\n`).join("");
  return `/**\n${escaped.map((line) => ` * ${line}\n`).join("")} */\n`;
}

function partsOf(op: OpModel): Part[] {
  return [...op.inputs, ...op.results, ...op.successors, ...op.regions];
}

/** Result types, then what ODS requires in its order, then successors and regions. */
function parametersOf(op: OpModel): Part[] {
  return [
    ...(op.resultTypes === "given" ? op.results : []),
    ...op.inputs.filter(({ count }) => count !== "optional"),
    ...op.successors,
    ...(op.hasNamedBody ? [] : op.regions),
  ];
}

function parameterName({ role, name, count }: Part): string {
  if (role !== "result") return ["b", "options"].includes(name) ? `${name}_` : asIdentifier(name);
  return count === "many" ? `${name.replace(/s$/, "")}Types` : `${name}Type`;
}

/** Undefined where the accessor that every op has means the same. */
function accessorOf(op: OpModel, part: Part): string | undefined {
  const { role, name, count } = part;
  const isAlone = partsOf(op).filter((other) => other.role === role).length === 1;
  const isInherited = isAlone && name === (count === "many" ? `${role}s` : count === "one" && role);
  return isInherited && asAccessor(name) !== name ? undefined : asAccessor(name);
}

function viewOf(op: OpModel): string {
  const accessors = partsOf(op).flatMap((part) => {
    const name = accessorOf(op, part);
    if (!name) return [];
    const isSettable = part.kind
      ? !part.constraint.is("Property")
      : part.role === "operand" && part.count === "one";
    const getter = `${docComment([part.summary], "  ")}  get ${name}(): ${outputType(part)};\n`;
    return isSettable ? `${getter}  set ${name}(value: ${inputType(part)});\n` : getter;
  });
  return `export interface ${op.className} {\n${accessors.join("")}}
${docComment([`\`${op.name}\`${op.summary && `: ${op.summary}`}`])}export class ${op.className} extends ods.OpView {
  static override readonly operationName: string = "${op.name}";
}`;
}

function definitionOf(op: OpModel, codecNames: Map<string, string>): string {
  const parameters = parametersOf(op);
  const describe = (part: Part) => {
    const { kind, constraint } = part;
    const fields = JSON.stringify({
      name: part.name,
      count: part.count,
      position: parameters.includes(part) ? parameters.indexOf(part) : undefined,
      accessor: accessorOf(op, part),
      sizesAttribute: constraint.text("segmentAttrName") || undefined,
      needsBlock: constraint.is("SizedRegion") || undefined,
      odsName: kind && part.odsName,
      kind: kind?.name,
      isProperty: constraint.is("Property") || undefined,
    });
    return kind ? `${fields.slice(0, -1)},codec:${codecNames.get(kind.codec)}}` : fields;
  };
  const lists = ["operand", "attribute", "result", "successor", "region"].map((role) => {
    const parts = partsOf(op).filter((part) => part.role === role);
    return `  ${role}s: [${parts.map(describe).join(", ")}],\n`;
  });
  const { resultTypes, hasOperandSegments, hasNamedBody, terminator } = op;
  const traits = JSON.stringify({ resultTypes, hasOperandSegments, hasNamedBody, terminator });
  return `const $${op.className} = ods.defineOp(${op.className}, {\n${lists.join("")}  ${traits.slice(1, -1)},\n});`;
}

function optionsOf(op: OpModel): string {
  const fields = op.inputs
    .filter(({ count }) => count === "optional")
    .map((part) => `${docComment([part.summary], "  ")}  ${part.name}?: ${inputType(part)};\n`);
  const isDeduced = op.resultTypes !== "given" && op.results.length > 0;
  const common = isDeduced ? "ods.InferringBuildOptions" : "ods.BuildOptions";
  return fields.length > 0 ? `${common} & {\n${fields.join("")}}` : common;
}

function builderOf(op: OpModel): string {
  const parameters = parametersOf(op);
  const lastRequired = parameters.findLastIndex(
    ({ role, count }) => role !== "region" && count === "one",
  );
  const declarations = parameters.map(
    (part, index) => `${parameterName(part)}${index > lastRequired ? "?" : ""}: ${inputType(part)}`,
  );
  const hasRegions = parameters.some(({ role }) => role === "region");
  const givesValue = op.results.length === 1 && op.results[0]?.count === "one";
  const generics = [
    ...(givesValue ? [`Result extends ods.BuiltValue = ods.ResultOf<${op.className}>`] : []),
    ...(hasRegions
      ? [
          "Args extends ods.BuiltValue[] = ods.BlockArgument[]",
          "B extends ods.Builder = ods.Builder",
        ]
      : []),
  ];
  const signature = [
    `b: ${hasRegions ? "B" : "ods.Builder"}`,
    ...declarations,
    `options?: ${optionsOf(op)}`,
  ];
  const result = givesValue ? "Result" : op.className;
  const name = asIdentifier(op.builderName);
  const comment = docComment([
    `\`${op.name}\`${op.summary && `: ${op.summary}`}`,
    ...parameters.map((part) => `@param ${parameterName(part)} ${part.summary}`),
  ]);
  return `${comment}export function ${name}${generics.length > 0 ? `<${generics.join(", ")}>` : ""}(${signature.join(", ")}): ${result} {
  return ods.buildOp($${op.className}, b, [${parameters.map(parameterName).join(", ")}], options) as ${result};
}${name === op.builderName ? "" : `\nexport { ${name} as ${op.builderName} };`}`;
}

export function dialectSource(ops: OpModel[]): string {
  const kinds = ops.flatMap(({ inputs }) => inputs.flatMap(({ kind }) => kind ?? []));
  const codecs = [...new Set(kinds.map(({ codec }) => codec))];
  const codecNames = new Map(codecs.map((codec, index) => [codec, `$codec${index}`]));
  const unions = kinds.flatMap(({ enumeration }) => {
    if (!enumeration) return [];
    return `export type ${enumeration.name} = ${enumeration.cases.map((name) => `"${name}"`).join(" | ")};`;
  });
  return `// Generated by scripts/ops from upstream's ODS. Do not edit.
import * as codecs from "../../ir/attribute-codecs.ts";
import * as ods from "../ods-runtime.ts";

${[...new Set(unions)].join("\n")}

${[...codecNames].map(([codec, name]) => `const ${name} = ${codec};`).join("\n")}

declare module "../op-views.ts" {
  interface OpViewClasses {
${ops.map(({ name, className }) => `    "${name}": typeof ${className};`).join("\n")}
  }
}

${ops.flatMap((op) => [viewOf(op), definitionOf(op, codecNames), builderOf(op)]).join("\n\n")}
`;
}
