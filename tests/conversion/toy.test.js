import { join } from "node:path";
import { Module, PassManager } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runNative, upstreamTests } from "../support/native.js";
import { lowerToAffine } from "./toy-lowering.js";

/** The program of upstream's test, in the generic form. */
const program = `"toy.func"() ({
  %0 = "toy.constant"() {value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf64>} : () -> tensor<2x3xf64>
  %1 = "toy.transpose"(%0) : (tensor<2x3xf64>) -> tensor<3x2xf64>
  %2 = "toy.mul"(%1, %1) : (tensor<3x2xf64>, tensor<3x2xf64>) -> tensor<3x2xf64>
  "toy.print"(%2) : (tensor<3x2xf64>) -> ()
  "toy.return"() : () -> ()
}) {sym_name = "main", function_type = () -> ()} : () -> ()`;

test("the lowering of Toy's chapter 5 passes upstream's checks", async () => {
  const { ctx } = await testContext({ allowUnregisteredDialects: true });
  const module = Module.parse(ctx, program);
  ctx.registerPass("toy-to-affine", lowerToAffine);
  PassManager.parse(ctx, "builtin.module(toy-to-affine,func.func(canonicalize,cse))").run(module);
  const output = module
    .toString()
    .replace(/"toy.print"\((.*)\) : \((.*)\) -> \(\)/, "toy.print $1 : $2");
  const checks = join(upstreamTests, "Examples/Toy/Ch5/affine-lowering.mlir");
  expect(runNative("../libexec/llvm/FileCheck", [checks], output)).toMatchObject({
    ok: true,
    stderr: "",
  });
});
