// A check that fails names the step after which the program first differs.

import { run } from "mlir-lab";
import { expect, test } from "vitest";

const chain = (length) => `func.func @f(%m: memref<1xi32>, %x0: i32) {
  ${Array.from({ length }, (_, at) => `%x${at + 1} = arith.${at === length >> 1 ? "ori" : "addi"} %x${at}, %x${at} : i32`).join("\n")}
  affine.store %x${length}, %m[0] : memref<1xi32>
  return
}`;

const patterns = `Pattern Double { replace op<arith.addi>(x: Value, x) with op<arith.muli>(x, op<arith.constant> {value = attr<"2 : i32">} -> (type<"i32">)); }
Pattern Wrong { replace op<arith.ori>(x: Value, x) with op<arith.xori>(x, x); }`;

const culpritOf = ({ check }) => check.functions[0].counterexample.culprit;

test.each([3, 25])("it is the wrong pattern among %i", async (length) => {
  const options = { fold: false, trace: true };
  const result = await run({
    ir: chain(length),
    patterns,
    patternLanguage: "pdll",
    check: true,
    options,
  });
  const step = result.steps.findIndex(({ name }) => name === "Wrong") + 1;
  expect(culpritOf(result)).toMatchObject({
    step,
    firstSuspect: step,
    kind: "pattern",
    name: "Wrong",
    line: 2 + (length >> 1),
    patternSpan: { line: 2 },
  });
  expect(result.diagnostics[0].notes[0].message).toBe(
    `it first differs after step ${step}, the pattern 'Wrong'`,
  );
});

test("it is found for scalars in the small engine, and without a trace in the result", async () => {
  const ir = "func.func @f(%x: f32) -> f32 {\n%r = arith.subf %x, %x : f32\nreturn %r : f32\n}";
  const zero =
    'Pattern Zero => replace op<arith.subf>(x: Value, x) with op<arith.constant> {value = attr<"0.0 : f32">};';
  const result = await run({
    ir,
    patterns: zero,
    patternLanguage: "pdll",
    check: true,
    options: { engine: "small" },
  });
  expect(culpritOf(result)).toMatchObject({ step: 1, name: "Zero" });
  expect(result.steps).toBeUndefined();
});

const script = `import { applyPatternsGreedily, RewritePatternSet } from "mlir-lab";
export default ({ ctx }) => {
  const drop = new RewritePatternSet(ctx).add("memref.store", (op, rewriter) => { rewriter.eraseOp(op); return true; }, { name: "Drop" }).freeze();
  ctx.registerPass("drop-stores", (op) => { applyPatternsGreedily(op, drop); });
};`;

const throughLowering = {
  ir: `func.func @f(%t: tensor<?xi32>) -> tensor<?xi32> {
    %r = arith.muli %t, %t : tensor<?xi32>
    return %r : tensor<?xi32>
  }`,
  script,
  pipeline:
    "builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,drop-stores,convert-scf-to-cf,convert-to-llvm)",
  check: true,
};

test("it is the wrong pass in a lowering, or with tracePasses the pattern inside that", async () => {
  const byPass = await run({ ...throughLowering, options: { pipelineOnly: true } });
  expect(culpritOf(byPass)).toMatchObject({ kind: "pass", name: "drop-stores" });
  const inside = await run({
    ...throughLowering,
    options: { pipelineOnly: true, tracePasses: true },
  });
  expect(culpritOf(inside)).toMatchObject({ kind: "pattern", name: "Drop", pass: "drop-stores" });
});

test("it is the wrong pattern of a conversion", async () => {
  const options = { driver: "partial", legal: ["arith"], illegal: ["arith.ori", "arith.addi"] };
  const ir = chain(3).replace("ori %x1, %x1", "ori %x1, %x0");
  const wrong = patterns.replace(
    "(x: Value, x) with op<arith.xori>(x, x)",
    "(x: Value, y: Value) with op<arith.xori>(x, y)",
  );
  const result = await run({ ir, patterns: wrong, patternLanguage: "pdll", check: true, options });
  expect(culpritOf(result)).toMatchObject({ kind: "pattern", name: "Wrong" });
});
