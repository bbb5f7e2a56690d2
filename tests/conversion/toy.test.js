// Chapters 5 and 7 of upstream's Toy tutorial, from its unchanged `.td` files and tests.

import * as lab from "mlir-lab";
import { expect, test } from "vitest";
import { afterPasses, readUpstream, upstream } from "../ods/support.js";
import { toy } from "../ods/toy.js";
import { runNative } from "../support/native.js";
import { lowerToAffine } from "./toy-lowering.js";

function expectToPass(ctx, file, pipeline) {
  const path = `test/Examples/Toy/${file}`;
  const output = afterPasses(ctx, readUpstream(path), pipeline);
  const checked = runNative("../libexec/llvm/FileCheck", [upstream(path)], output);
  expect(checked).toMatchObject({ ok: true, stderr: "" });
}

const optimize = "inline,toy.func(canonicalize,toy-shape-inference,canonicalize,cse)";

test("chapter 5 lowers Toy to loops as upstream's test expects", async () => {
  const { ctx } = await toy(5);
  ctx.registerPass("toy-to-affine", lowerToAffine);
  const lower = "toy-to-affine,func.func(canonicalize,cse)";
  expectToPass(ctx, "Ch5/affine-lowering.mlir", `${optimize},${lower}`);
});

test("a Toy function's signature is converted as a func.func's is", async () => {
  const { ctx } = await toy(5);
  const module = lab.Module.parse(ctx, "toy.func @f(%x: tensor<2xf64>) { toy.return }");
  const converter = new lab.TypeConverter(ctx).addConversion((type) =>
    `${type}`.replace("tensor", "memref"),
  );
  const target = new lab.ConversionTarget(ctx).addLegalDialect("builtin", "toy");
  const patterns = new lab.RewritePatternSet(ctx);
  lab.addStructuralConversions(patterns, converter, target);
  lab.applyFullConversion(module, target, patterns.freeze());
  expect(module.toString()).toContain("toy.func @f(%arg0: memref<2xf64>)");
});

test("chapter 7's struct type is parsed, and folded away as upstream's test expects", async () => {
  const { ctx } = await toy(7);
  ctx.appendDialectRegistry(
    new lab.DialectRegistry()
      .addTypeHooks("toy.struct", {
        parse: (parser) => parser.parseCommaSeparatedList(() => parser.parseType(), "<>"),
        print: ({ parameters }, printer) =>
          printer.print(
            "<",
            parameters.map(({ value }) => value),
            ">",
          ),
      })
      .addOpHooks("toy.constant", {
        fold: (op) => op.value,
        inferShapes: (op) => op.result.setType(op.value.type),
      })
      .addOpHooks("toy.struct_constant", { fold: (op) => op.value })
      .addOpHooks("toy.struct_access", {
        fold: (op, [struct]) => struct?.elements[Number(op.index.value)],
      })
      .addDialectHooks("toy", {
        materializeConstant(builder, value, type) {
          const name = type instanceof lab.DynamicType ? "toy.struct_constant" : "toy.constant";
          return builder.create(name, { attributes: { value }, results: [type] });
        },
      }),
  );
  const text = afterPasses(ctx, readUpstream("test/Examples/Toy/Ch7/struct-opt.mlir"));
  expect(text).toContain("!toy.struct<!toy.struct<tensor<*xf64>>, tensor<*xf64>>");
  expectToPass(ctx, "Ch7/struct-opt.mlir", optimize);
});
