import type { Job } from "mlir-lab";

export const usualSize = 100_000;
export const opsPerFunction = 100;

const lines = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join("\n");

/** Pairs of `negf` and `subf`, each of which `subOfNeg` rewrites. */
export function floatIR(ops: number, perFunction = opsPerFunction): string {
  const pairs = perFunction / 2 - 1;
  const body = lines(
    pairs,
    (i) => `  %n${i} = arith.negf %v${i} : f32\n  %v${i + 1} = arith.subf %x, %n${i} : f32`,
  );
  return lines(
    ops / perFunction,
    (f) => `func.func @f${f}(%x: f32, %v0: f32) -> f32 {\n${body}\n  return %v${pairs} : f32\n}`,
  );
}

/** Constants to fold and merge, additions to reassociate, and products that stand twice. */
export function integerIR(ops: number): string {
  const groups = 14;
  const body = lines(
    groups,
    (i) => `  %c${i} = arith.constant ${i % 5} : i32
  %d${i} = arith.constant 3 : i32
  %a${i} = arith.addi %v${i}, %c${i} : i32
  %b${i} = arith.addi %d${i}, %a${i} : i32
  %p${i} = arith.muli %b${i}, %x : i32
  %q${i} = arith.muli %b${i}, %x : i32
  %v${i + 1} = arith.addi %p${i}, %q${i} : i32`,
  );
  return lines(
    ops / opsPerFunction,
    (f) => `func.func @f${f}(%x: i32, %v0: i32) -> i32 {\n${body}\n  return %v${groups} : i32\n}`,
  );
}

/** Turns `root(x, inner(y))` into `addf(x, y)`. */
function pattern(root: string, inner: string, type: string, callsBack = false): string {
  const call = `%z = apply_native_rewrite "same"(%y : !pdl.value) : !pdl.value`;
  return `pdl.pattern : benefit(1) {
  %t = type : ${type}
  %x = operand
  %y = operand
  %inner = operation "${inner}"(%y : !pdl.value) -> (%t : !pdl.type)
  %value = result 0 of %inner
  %root = operation "${root}"(%x, %value : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  rewrite %root {
    ${callsBack ? call : ""}
    %new = operation "arith.addf"(%x, ${callsBack ? "%z" : "%y"} : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    replace %root with %new
  }
}`;
}

export const subOfNeg = pattern("arith.subf", "arith.negf", "f32");

/** Replaces `root` with an op that takes `operands` of the root's own. */
const lowering = (
  root: string,
  own: string[],
  to: string,
  operands: string,
) => `pdl.pattern : benefit(1) {
  %t = type
  ${own.map((name) => `${name} = operand`).join("\n  ")}
  %root = operation "${root}"(${own} : ${own.map(() => "!pdl.value")}) -> (%t : !pdl.type)
  rewrite %root {
    %new = operation "${to}"(${operands} : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    replace %root with %new
  }
}`;

export const floatTarget = {
  legal: ["builtin", "func", "arith"],
  illegal: ["arith.subf", "arith.negf"],
};

/** Converts every `negf` and `subf` of `floatIR`. */
export const lowerFloats = `${lowering("arith.negf", ["%x"], "arith.mulf", "%x, %x")}
${lowering("arith.subf", ["%x", "%y"], "arith.addf", "%x, %y")}`;

const roots = ["arith.subf", "arith.addf", "arith.mulf", "arith.divf", "arith.remf"];
const inners = ["arith.negf", "math.absf", "math.sqrt", "math.exp", "math.log"];

/** `subOfNeg` among 199 that share its checks, but ask for other ops or types. */
export const manyPatterns = `${subOfNeg}\n${lines(199, (i) =>
  pattern(roots[i % 5] as string, inners[Math.floor(i / 5) % 5] as string, `vector<${i + 1}xf32>`),
)}`;

export const withCallback: Partial<Job> = {
  patterns: pattern("arith.subf", "arith.negf", "f32", true),
  script: `export default ({ pdl }) => pdl.registerRewriteFunction("same", (_, value) => value);`,
};

export function matmul(size: number | "?", name = "f"): string {
  const type = `tensor<${size}x${size}xf32>`;
  return `func.func @${name}(%a: ${type}, %b: ${type}, %c: ${type}) -> ${type} {
  %r = linalg.matmul ins(%a, %b : ${type}, ${type}) outs(%c : ${type}) -> ${type}
  return %r : ${type}
}`;
}

export const matmuls = (count: number): string =>
  lines(count, (index) => matmul(4 + (index % 60), `f${index}`));

export const tensorsToLLVM = `builtin.module(${[
  "one-shot-bufferize{bufferize-function-boundaries}",
  "func.func(convert-linalg-to-loops)",
  "convert-scf-to-cf",
  "expand-strided-metadata",
  "finalize-memref-to-llvm",
  "convert-arith-to-llvm",
  "convert-func-to-llvm",
  "convert-cf-to-llvm",
  "reconcile-unrealized-casts",
]})`;
