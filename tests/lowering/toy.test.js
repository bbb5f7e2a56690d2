// Chapter 6 of upstream's Toy tutorial, from its unchanged `.td` files and tests.

import { checkRewrite, DialectRegistry, evaluate, Module, PassManager } from "mlir-lab";
import { expect, test } from "vitest";
import { lowerToAffine } from "../conversion/toy-lowering.js";
import { afterPasses, readUpstream, upstream } from "../ods/support.js";
import { toy } from "../ods/toy.js";
import { runNative } from "../support/native.js";
import { lowerToLLVM } from "./toy-to-llvm.js";

const toAffine =
  "inline,toy.func(toy-shape-inference,canonicalize,cse),toy-to-affine,func.func(canonicalize,cse)";
const optimize = "func.func(affine-loop-fusion,affine-scalrep)";

const squares = "1.000000 16.000000 \n4.000000 25.000000 \n9.000000 36.000000 \n";

async function toyWithPasses() {
  const { ctx } = await toy(6, { engine: "full" });
  ctx.registerPass("toy-to-affine", lowerToAffine);
  ctx.registerPass("toy-to-llvm", lowerToLLVM);
  return ctx;
}

async function lowered(file, pipeline) {
  return afterPasses(
    await toyWithPasses(),
    readUpstream(`test/Examples/Toy/Ch6/${file}`),
    pipeline,
  );
}

test.each([
  ["CHECK", toAffine],
  ["OPT", `${toAffine},${optimize}`],
])("the loops are as upstream's %s lines expect", async (prefix, pipeline) => {
  const output = await lowered("affine-lowering.mlir", pipeline);
  const args = [upstream("test/Examples/Toy/Ch6/affine-lowering.mlir"), `--check-prefix=${prefix}`];
  const checked = runNative("../libexec/llvm/FileCheck", args, output);
  expect(checked).toMatchObject({ ok: true, stderr: "" });
});

test.each([toAffine, `${toAffine},${optimize}`])(
  "the native runner prints the squares of the transposed matrix, after %s",
  async (pipeline) => {
    const output = await lowered("llvm-lowering.mlir", `${pipeline},toy-to-llvm`);
    const ran = runNative("mlir-cpu-runner", ["--entry-point-result=void"], output);
    expect(ran).toEqual({
      ok: true,
      stdout: squares,
      stderr: "",
    });
  },
);

test("the lowered example prints its matrix here too", async () => {
  const ctx = await toyWithPasses();
  const module = Module.parse(ctx, readUpstream("test/Examples/Toy/Ch6/llvm-lowering.mlir"));
  PassManager.parse(ctx, `builtin.module(${toAffine},toy-to-llvm)`).run(module);
  expect(evaluate(module).printed).toBe(squares);
});

test("with evaluate hooks Toy runs as it is, and its lowering is checked against them", async () => {
  const ctx = await toyWithPasses();
  const meanings = {
    constant: (op) => JSON.parse(/<(.*?)>/.exec(op.attributes.get("value"))[1]),
    cast: (_, [x]) => x,
    transpose: (_, [x]) => x[0].map((_, column) => x.map((row) => row[column])),
    mul: (_, [x, y]) => x.map((row, i) => row.map((number, j) => number * y[i][j])),
    print(_, [x], { print }) {
      for (const row of x) print(`${row.map((number) => `${number.toFixed(6)} `).join("")}\n`);
    },
  };
  const registry = new DialectRegistry();
  for (const [name, evaluate] of Object.entries(meanings))
    registry.addOpHooks(`toy.${name}`, { evaluate });
  ctx.appendDialectRegistry(registry);
  const before = Module.parse(
    ctx,
    `toy.func private @square(%x: tensor<*xf64>) -> tensor<*xf64> {
      %t = toy.transpose(%x : tensor<*xf64>) to tensor<*xf64>
      %r = toy.mul %t, %t : tensor<*xf64>
      toy.return %r : tensor<*xf64>
    }
    toy.func @main() {
      %c = toy.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf64>
      %r = toy.generic_call @square(%c) : (tensor<2x3xf64>) -> tensor<*xf64>
      toy.print %r : tensor<*xf64>
      toy.return
    }`,
  );
  expect(evaluate(before).printed).toBe(squares);
  const after = before.clone();
  PassManager.parse(ctx, `builtin.module(${toAffine},toy-to-llvm)`).run(after);
  expect(checkRewrite(before, after)).toMatchObject({ verdict: "agrees" });
  const wrong = Module.parse(ctx, String(after).replace("llvm.fmul", "llvm.fadd"));
  expect(checkRewrite(before, wrong).summary).toContain(
    'prints "1.000000 16.000000 \\n" as line 1',
  );
});
