// Records for what no `.td` file declares: IRDL's definitions, and the traits and formats in hooks.
// Those are ODS too, so TableGen reads them.

import type { Context } from "../../ir/context.ts";
import { readTableGen, type TableGenFile } from "../../tablegen/reader.ts";
import type { KindRecord, OpRecord, PartRecord, ValuesRecord } from "../../tablegen/records.ts";
import type { OpHooks } from "../hooks/types.ts";
import type { IRDLKind, IRDLOp } from "../irdl-views.ts";

const undocumented = {
  record: "",
  at: ["", 0, 0],
  summary: "",
  description: "",
} satisfies Partial<OpRecord>;
const anything = { record: "", summary: "", predicate: null };

export function recordOfIRDLOp(op: IRDLOp): OpRecord {
  const part = ({ name, count }: IRDLOp["operands"][0]): PartRecord => ({
    name: name ?? "",
    count: count as PartRecord["count"],
    constraint: anything,
  });
  const values = (one: IRDLOp["operands"][0]): ValuesRecord => ({
    ...part(one),
    cppClass: "Type",
    builder: "",
    sizesAttribute: "",
    effects: [],
  });
  return {
    ...undocumented,
    name: op.name,
    dialect: op.name.split(".")[0] as string,
    cppClass: "",
    assemblyFormat: "",
    extraClassDeclaration: "",
    operands: op.operands.map(values),
    results: op.results.map(values),
    regions: op.regions.map((one) => ({ ...part(one), count: "one" })),
    attributes: op.attributes.map(({ name }) => ({ name, effects: [] })),
    arguments: [],
    successors: [],
    traits: [],
  };
}

export function recordOfKind(
  isType: boolean,
  name: string,
  cppType: string,
  parameters: IRDLKind["parameters"] = [],
): KindRecord {
  const [dialect = ""] = name.split(".");
  return {
    ...undocumented,
    record: name,
    isType,
    dialect,
    name,
    mnemonic: name.slice(dialect.length + 1),
    cppType,
    assemblyFormat: "",
    parameters: parameters.map((one, index) => ({
      name: one.name || `parameter${index}`,
      cppType: "Attribute",
      defaultValue: "",
    })),
    traits: [],
  };
}

export interface Amendment {
  op: OpRecord;
  hooks: OpHooks;
}

const traitFiles = [
  ...["OpBase", "OpAsmInterface", "RegionKindInterface", "SymbolInterfaces"].map(
    (one) => `IR/${one}`,
  ),
  ...["Call", "Cast", "ControlFlow", "Function", "SideEffect"].map(
    (one) => `Interfaces/${one}Interfaces`,
  ),
  "Interfaces/InferTypeOpInterface",
  "Interfaces/LoopLikeInterface",
];

/** TableGen's strings have these escapes and no other. */
const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replace(/\s/g, " ")}"`;

function fieldsOfIRDLOp(op: OpRecord): { traits: string[]; fields: Record<string, string> } {
  const wrappers = { one: "AnyType", optional: "Optional<AnyType>", many: "Variadic<AnyType>" };
  const named = (constraint: string, name: string) =>
    /^[a-z_]\w*$/i.test(name) ? `${constraint}:$${name}` : constraint;
  const values = (parts: PartRecord[]) =>
    parts.map(({ name, count }) => named(wrappers[count], name));
  const isSized = (parts: PartRecord[]) => parts.filter(({ count }) => count !== "one").length > 1;
  const attributes = op.attributes.map(({ name }) => named("AnyAttr", name));
  return {
    traits: [
      ...(isSized(op.operands) ? ["AttrSizedOperandSegments"] : []),
      ...(isSized(op.results) ? ["AttrSizedResultSegments"] : []),
    ],
    fields: {
      arguments: `(ins ${[...values(op.operands), ...attributes.filter((one) => one.includes("$"))].join(", ")})`,
      results: `(outs ${values(op.results).join(", ")})`,
      regions: `(region ${op.regions.map(({ name }) => named("AnyRegion", name)).join(", ")})`,
    },
  };
}

function definitionOf({ op, hooks }: Amendment, index: number): string {
  const original = `!cast<Op>(${quoted(op.record)})`;
  const copied = ["arguments", "results", "regions", "successors"];
  const { traits, fields } = op.record
    ? { traits: [], fields: Object.fromEntries(copied.map((one) => [one, `${original}.${one}`])) }
    : fieldsOfIRDLOp(op);
  const format = hooks.assemblyFormat ?? op.assemblyFormat;
  const list = `[${[...(hooks.traits ?? []), ...traits].join(", ")}]`;
  return [
    `def Hooks${index}_Dialect : Dialect { let name = ${quoted(op.dialect)}; }`,
    `def Hooks${index}_Op : Op<Hooks${index}_Dialect, ${quoted(op.name.slice(op.dialect.length + 1))},`,
    op.record ? `  !listconcat(${original}.traits, ${list}<Trait>)> {` : `  ${list}> {`,
    ...Object.entries(fields).map(([name, value]) => `  let ${name} = ${value};`),
    ...(format ? [`  let assemblyFormat = ${quoted(format)};`] : []),
    "}",
  ].join("\n");
}

/** `file` defines the ops, unless IRDL does. Their records come back in the same order. */
export function amend(context: Context, file: TableGenFile | undefined, all: Amendment[]) {
  const paths = [...(file ? [file.name] : []), ...traitFiles.map((one) => `mlir/${one}.td`)];
  const text = [...paths.map((path) => `include ${quoted(path)}`), ...all.map(definitionOf)].join(
    "\n",
  );
  const includes = (path: string) => (path === file?.name ? file.text : file?.included.get(path));
  const fileName = `<hooks of ${all[0]?.op.dialect}>`;
  const { records } = readTableGen(context.engine, text, { fileName, includes }, "hooks");
  const ops = all.map(({ op }, index): OpRecord => {
    const amended = records.ops.find(({ record }) => record === `Hooks${index}_Op`) as OpRecord;
    const { traits, format, inference, assemblyFormat, operands, results, regions, successors } =
      amended;
    const parts = { operands, results, regions, successors, attributes: amended.attributes };
    const at = op.record ? op.at : amended.at;
    return {
      ...op,
      ...parts,
      arguments: amended.arguments,
      traits,
      format,
      inference,
      assemblyFormat,
      at,
    };
  });
  return { records, ops };
}
