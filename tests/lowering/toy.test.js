// Chapter 6 of upstream's Toy tutorial, from its unchanged `.td` files and tests.

import { expect, test } from "vitest";
import { lowerToAffine } from "../conversion/toy-lowering.js";
import { afterPasses, readUpstream, upstream } from "../ods/support.js";
import { toy } from "../ods/toy.js";
import { runNative } from "../support/native.js";
import { lowerToLLVM } from "./toy-to-llvm.js";

const toAffine =
  "inline,toy.func(toy-shape-inference,canonicalize,cse),toy-to-affine,func.func(canonicalize,cse)";
const optimize = "func.func(affine-loop-fusion,affine-scalrep)";

async function lowered(file, pipeline) {
  const { ctx } = await toy(6, { engine: "full" });
  ctx.registerPass("toy-to-affine", lowerToAffine);
  ctx.registerPass("toy-to-llvm", lowerToLLVM);
  return afterPasses(ctx, readUpstream(`test/Examples/Toy/Ch6/${file}`), pipeline);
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
      stdout: "1.000000 16.000000 \n4.000000 25.000000 \n9.000000 36.000000 \n",
      stderr: "",
    });
  },
);
