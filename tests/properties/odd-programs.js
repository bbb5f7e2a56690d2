// Odd but valid programs: the functions of upstream's tests, with unusual types, shapes, numbers,
// constants and control flow put in. A `reader` parses and verifies, and notes what it is given.

import { Builder, MLIRError } from "mlir-lab";

const least = "-9223372036854775808";
const most = "9223372036854775807";
const numbers = ["0", "0", "1", "-1", "2", "7", "64", "-3", "2147483648", least, most];
const integers = ["i0", "i0", "i1", "i3", "i65", "i128"];
const floats = ["bf16", "f16", "f64", "f80", "f128", "tf32", "f8E5M2", "f8E4M3FNUZ"];

/** Replaces what `pattern` finds: the same text everywhere, so that types still agree. */
function replaceEverywhere(choose, text, pattern, replacements) {
  const found = choose.pick(text.match(pattern) ?? [""]);
  const replacement = choose.pick(replacements);
  return text.replace(pattern, (match) => (match === found ? replacement : match));
}

function replaceOnce(choose, text, pattern, replacements) {
  let index = choose.below(text.match(pattern)?.length ?? 1);
  return text.replace(pattern, (match) => (index-- === 0 ? choose.pick(replacements) : match));
}

const number = /(?<![\w%#^."-])-?\d+(?![\w."]|x)/g;

const textChanges = [
  (choose, text) => replaceEverywhere(choose, text, /(?<![a-wyz%])i\d+\b/g, integers),
  (choose, text) => replaceEverywhere(choose, text, /(?<![a-wyz%])f\d+\b/g, floats),
  (choose, text) =>
    replaceEverywhere(choose, text, /(?<=[<x])(\d+|\?)(?=x)/g, ["0", "1", "?", "4"]),
  (choose, text) => replaceEverywhere(choose, text, /(?<=vector<)\d+(?=x)/g, ["[4]", "1"]),
  (choose, text) => replaceEverywhere(choose, text, number, numbers),
  (choose, text) => replaceOnce(choose, text, number, numbers),
  (choose, text) => {
    const scalar = choose.pick(text.match(/(?<=[ (])[if]\d+\b/g) ?? ["i32"]);
    const shaped = choose.pick(["tensor<?x", "tensor<*x", "tensor<0x", "tensor<", "vector<[2]x"]);
    return text.replace(new RegExp(`(?<=[ (])${scalar}\\b`, "g"), `${shaped}${scalar}>`);
  },
  (_, text) => text.replace(/^func\.func @/, "func.func private @"),
];

function constantsOf(choose, type) {
  const isFloat = /f\d+\w*>?$/.test(type);
  const scalar = isFloat
    ? choose.pick(["0.0", "-0.0", "1.0", "-1.5", "1.0e+38"])
    : choose.pick(numbers);
  const anything = [`ub.poison : ${type}`, `llvm.mlir.${choose.pick(["undef", "zero"])} : ${type}`];
  if (!/^(tensor|vector)</.test(type)) {
    const plain = `arith.constant ${scalar} : ${type}`;
    const loose = choose.pick(["1 : i8", "-1 : i128", "0 : index", "1.0 : f16", `"text"`]);
    return [...anything, plain, plain, plain, `llvm.mlir.constant(${loose}) : ${type}`];
  }
  const elements = [`dense<${scalar}>`, "dense_resource<absent>", "sparse<>"];
  return [...anything, ...elements.map((value) => `arith.constant ${value} : ${type}`)];
}

function giveConstants(reader, choose, op, percentKept) {
  for (const [index, { type }] of op.operands.entries()) {
    if (choose.chance(percentKept)) continue;
    try {
      const text = `%0 = ${choose.pick(constantsOf(choose, String(type)))}`;
      const scratch = reader.parse(text);
      op.setOperand(index, Builder.before(op).clone(scratch.body.operations[0]).result);
      scratch.dispose();
    } catch (error) {
      if (!(error instanceof MLIRError)) throw error;
    }
  }
}

/** Gives `op` another value of the same type. One that comes later verifies where nothing runs. */
function rewire(choose, op, values) {
  if (op.operands.length === 0) return;
  const index = choose.below(op.operands.length);
  const alike = values.filter(({ type }) => type.equals(op.operands[index].type));
  if (alike.length > 0) op.setOperand(index, choose.pick(alike));
}

function operationsOf(module) {
  const ops = [];
  module.operation.walk((op) => ops.push(op));
  return ops;
}

/** Puts the body of a function behind an endless loop, where a value may use itself. */
function makeUnreachable(text) {
  return text.replace(/^(func|llvm)\.func .*\{\n/, (head, dialect) => {
    const branch = `${dialect === "llvm" ? "llvm" : "cf"}.br ^spin`;
    return `${head}${branch}\n^spin:\n${branch}\n^dead:\n`;
  });
}

/** Returns valid IR made from `text` with changes around an op called `name`, or throws. */
export function oddProgram(reader, choose, text, name) {
  const isUnreachable = choose.chance(12);
  let changed = isUnreachable ? makeUnreachable(text) : text;
  choose.times(0, 2, () => {
    changed = choose.pick(textChanges)(choose, changed);
  });
  const module = reader.parse(changed);
  try {
    const ops = operationsOf(module);
    const op = choose.pick(ops.filter((candidate) => candidate.name === name));
    // With another element type, a linalg op has other casts in its body.
    if (!op) return undefined;
    if (isUnreachable || choose.chance(15)) {
      const values = ops.flatMap(({ results, operands }) => [...results, ...operands]);
      rewire(choose, op, [...values, ...op.results, ...op.results]);
      rewire(choose, choose.pick(ops), values);
    } else {
      if (choose.chance(80)) giveConstants(reader, choose, op, choose.pick([25, 70]));
      if (choose.chance(30)) giveConstants(reader, choose, choose.pick(ops), 50);
    }
    reader.verify(module);
    // The parser has rules of scope that the verifier lacks in unreachable blocks.
    const program = module.toString();
    reader.parse(program).dispose();
    return program;
  } finally {
    if (!module.context.isDisposed) module.dispose();
  }
}

/** The functions of a chunk that stand by themselves, or else the chunk, with their ops' names. */
export function specimensOf(reader, chunk) {
  const specimenOf = (text) => {
    try {
      const module = reader.parse(text);
      const names = operationsOf(module).map(({ name }) => name);
      const parts = module.body.operations.map((op) => op.toString({ localScope: true }));
      module.dispose();
      return names.length < 150 || parts.length > 1 ? { text, names, parts } : undefined;
    } catch (error) {
      if (!(error instanceof MLIRError)) throw error;
    }
  };
  const whole = specimenOf(chunk);
  if (!whole) return [];
  const alone = whole.parts.map(specimenOf).filter(Boolean);
  const needsWhole = alone.length < whole.parts.length && whole.names.length < 150;
  return needsWhole ? [...alone, { ...whole, text: whole.parts.join("\n") }] : alone;
}
