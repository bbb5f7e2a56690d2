import type { Reply } from "../protocol/messages.ts";
import { mlirDefaults } from "../protocol/targets.ts";

export interface StructParts {
  name: string | undefined;
  packed: boolean;
  fields: string[];
}

export function partsOf({ name, packed, fields }: Reply<"struct">): StructParts {
  return { name, packed, fields: fields.map(({ type }) => type) };
}

function quoteForMLIR(name: string): string {
  const escaped = (character: string) =>
    `\\${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `"${name.replace(/["\\\n]/g, escaped)}"`;
}

export function typeText({ name, packed, fields }: StructParts): string {
  const start = `${name === undefined ? "" : `${quoteForMLIR(name)}, `}${packed ? "packed " : ""}`;
  return `!llvm.struct<${start}(${fields.map((field) => field.replace(/^!llvm\./, "")).join(", ")})>`;
}

export function buildingScript({ name, packed, fields }: StructParts, target: string): string {
  const body = `[${fields.map((field) => JSON.stringify(field)).join(", ")}]`;
  const given = packed ? `${body}, { packed: true }` : body;
  const building =
    name !== undefined
      ? `StructType.getIdentified(ctx, ${JSON.stringify(name)});\ntype.setBody(${given});`
      : `StructType.getLiteral(ctx, ${given});`;
  const where = target === mlirDefaults ? "" : `{ target: ${JSON.stringify(target)} }`;
  return `import { Context } from "mlir-lab";
import { StructType } from "mlir-lab/dialects/llvm";

const ctx = await Context.create();
const type = ${building}
console.log(String(type), type.layout(${where}));`;
}
