// How a value of each C type crosses between JavaScript and the core. The C helpers are in
// wasm/core/engine/thunks.h; `m` is the Marshaller of web/lib/engine.

export interface Crossing {
  /** The wasm parameters that carry it in, named NAME0, NAME1. The first also carries it out. */
  raw: string[];
  /** A C condition that must hold before the call. */
  guard?: (name: string) => string;
  toC: (name: string, cType: string) => string;
  fromC: (result: string) => string;
  /** Its TypeScript types as an argument and as a result. */
  input: string;
  output: string;
  toWasm: (name: string) => string;
  fromWasm: (raw: string) => string;
}

function scalar(raw: string, type: string, fromWasm = (value: string) => value): Crossing {
  return {
    raw: [raw],
    toC: (name, cType) => `(${cType})${name}0`,
    fromC: (result) => `(${raw})${result}`,
    input: type,
    output: type,
    toWasm: (name) => name,
    fromWasm,
  };
}

const handleKinds = ["Operation", "Region", "Block", "Value"];
const interned = ["Type", "Attribute", "Location", "AffineExpr", "AffineMap", "IntegerSet"];

function reference(kind: string, optional: boolean): Crossing {
  const isHandle = handleKinds.includes(kind);
  const type = `R[Kind.${kind}]${optional ? " | null" : ""}`;
  return {
    raw: ["uintptr_t"],
    ...(isHandle && { guard: (name) => `handleResolve(Handle${kind}, &${name}0)` }),
    toC: (name, cType) => `(${cType}){(void *)${name}0}`,
    fromC: (result) =>
      isHandle ? `handleFor(Handle${kind}, ${result}.ptr)` : `(uintptr_t)${result}.ptr`,
    input: type,
    output: type,
    toWasm: (name) => `${optional ? `${name} === null ? 0 : ` : ""}m.idOf(Kind.${kind}, ${name})`,
    fromWasm: (raw) => `${optional ? `${raw} === 0 ? null : ` : ""}m.wrap(Kind.${kind}, ${raw})`,
  };
}

function span(input: string, output: string, write: string, read: string): Crossing {
  return {
    raw: ["uintptr_t", "size_t"],
    toC: (name, cType) => `(${cType}){(void *)${name}0, ${name}1}`,
    fromC: (result) => `returnSpan(${result}.data, ${result}.count)`,
    input,
    output,
    toWasm: (name) => `m.${write}${name}), m.lastLength`,
    fromWasm: (raw) => `m.${read}${raw})`,
  };
}

function referenceList(kind: string): Crossing {
  const type = `R[Kind.${kind}][]`;
  const list = span(
    `readonly ${type}`,
    type,
    `writeList(Kind.${kind}, `,
    `readList(Kind.${kind}, `,
  );
  if (!handleKinds.includes(kind)) return list;
  return {
    ...list,
    guard: (name) => `resolveAll(Handle${kind}, ${name}0, ${name}1)`,
    fromC: (result) => `returnHandles(Handle${kind}, ${result}.data, ${result}.count)`,
  };
}

function text(output: string, read: string): Crossing {
  return {
    ...span("string", output, "writeString(", read),
    fromC: (result) => `returnSpan(${result}.data, ${result}.length)`,
  };
}

const integer = scalar("int32_t", "number");

export const crossings: Record<string, Crossing> = {
  void: { ...scalar("void", "void"), raw: [] },
  MlirContext: { ...integer, raw: [], toC: () => "theContext" },
  bool: scalar("int32_t", "boolean", (raw) => `${raw} !== 0`),
  int64_t: scalar("int64_t", "bigint"),
  double: scalar("double", "number"),
  ...Object.fromEntries(
    ["int32_t", "uint32_t", "unsigned", "intptr_t", "uintptr_t", "CallbackId", "pointer"].map(
      (cType) => [cType, integer],
    ),
  ),
  MlirStringRef: text("string", "readString("),
  Json: text("unknown", "readJson("),
  MlirIdentifier: {
    ...reference("Type", false),
    input: "string",
    output: "string",
    toWasm: (name) => `m.identifierFor(${name})`,
    fromWasm: (raw) => `m.nameOf(${raw})`,
  },
  OwnOperation: { ...reference("Operation", false), input: "number", toWasm: (name) => name },
  IdentifierList: span("readonly string[]", "string[]", "writeNames(", "readNames("),
  IntList: span("readonly number[]", "number[]", "writeWords(", "readWords("),
  SizeList: span("readonly number[]", "number[]", "writeSizes(", "readSizes("),
  Bytes: span("Uint8Array", "Uint8Array<ArrayBuffer>", "writeBytes(", "readBytes("),
  ...Object.fromEntries(
    [...handleKinds, ...interned].flatMap((kind) => [
      [`Mlir${kind}`, reference(kind, false)],
      [`Optional${kind}`, reference(kind, true)],
      [`${kind}List`, referenceList(kind)],
    ]),
  ),
};
