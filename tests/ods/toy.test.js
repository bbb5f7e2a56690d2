// Upstream's examples, from their unchanged files.

import { readdirSync } from "node:fs";
import { Module } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { afterPasses, errorOf, includesFrom, readUpstream, upstream } from "./support.js";
import { toy } from "./toy.js";

// What Toy's front end makes of upstream's programs, in the generic form.
const [any, matrix, column] = ["tensor<*xf64>", "tensor<2x3xf64>", "tensor<2x1xf64>"];
const func = (name, type, args, body, rest = "") =>
  `"toy.func"() <{sym_name = "${name}", function_type = ${type}}> ({ ^bb0(${args}): ${body} }) ${rest} : () -> ()`;
const constant = (value, type) =>
  `"toy.constant"() <{value = dense<${value}> : ${type}}> : () -> ${type}`;
const unary = (name, operand, from, to) => `"toy.${name}"(${operand}) : (${from}) -> ${to}`;
const ending = (value, type) => `${unary("print", value, type, "()")} "toy.return"() : () -> ()`;
const call = (name, operands) =>
  `"toy.generic_call"(${operands}) <{callee = @${name}}> : (${operands.map(() => matrix)}) -> ${any}`;
const firstMatrix = `%0 = ${constant("[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]", matrix)}
  %a = ${unary("reshape", "%0", matrix, matrix)}`;
const main = (body) => func("main", "() -> ()", "", body);
const visibility = (chapter) => (chapter >= 4 ? '{sym_visibility = "private"}' : "");

const programs = {
  codegen: (chapter) =>
    func(
      "multiply_transpose",
      `(${any}, ${any}) -> ${any}`,
      `%a: ${any}, %b: ${any}`,
      `%0 = ${unary("transpose", "%a", any, any)} %1 = ${unary("transpose", "%b", any, any)}
       %2 = "toy.mul"(%0, %1) : (${any}, ${any}) -> ${any} ${unary("return", "%2", any, "()")}`,
      visibility(chapter),
    ) +
    main(`${firstMatrix} %1 = ${constant("[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]", "tensor<6xf64>")}
      %b = ${unary("reshape", "%1", "tensor<6xf64>", matrix)}
      %c = ${call("multiply_transpose", ["%a", "%b"])} %d = ${call("multiply_transpose", ["%b", "%a"])}
      ${ending("%d", any)}`),
  scalar: () =>
    main(`%0 = ${constant("5.5", "tensor<f64>")} %1 = ${unary("reshape", "%0", "tensor<f64>", "tensor<2x2xf64>")}
      ${ending("%1", "tensor<2x2xf64>")}`),
  transpose_transpose: (chapter) =>
    func(
      "transpose_transpose",
      `(${any}) -> ${any}`,
      `%x: ${any}`,
      `%0 = ${unary("transpose", "%x", any, any)} %1 = ${unary("transpose", "%0", any, any)}
       ${unary("return", "%1", any, "()")}`,
      visibility(chapter),
    ) + main(`${firstMatrix} %b = ${call("transpose_transpose", ["%a"])} ${ending("%b", any)}`),
  trivial_reshape: () =>
    main(`%0 = ${constant("[1.0, 2.0]", "tensor<2xf64>")} %a = ${unary("reshape", "%0", "tensor<2xf64>", column)}
      %b = ${unary("reshape", "%a", column, column)} %c = ${unary("reshape", "%b", column, column)}
      ${ending("%c", column)}`),
};

const pipelines = {
  3: "toy.func(canonicalize)",
  4: "inline,toy.func(toy-shape-inference,canonicalize,cse)",
};
const tests = [2, 3, 4].flatMap((chapter) =>
  [
    ...Object.keys(programs)
      .slice(0, chapter > 2 ? 4 : 2)
      .map((name) => `${name}.toy`),
    ...(chapter > 3 ? ["shape_inference.mlir"] : []),
  ].map((file) => [chapter, file]),
);

test.each(tests)(
  "Toy, chapter %i: %s gives what upstream's test expects",
  async (chapter, file) => {
    const { ctx, warnings } = await toy(chapter);
    const path = `test/Examples/Toy/Ch${chapter}/${file}`;
    const text = readUpstream(path);
    const ir = programs[file.replace(".toy", "")]?.(chapter) ?? text;
    const output = afterPasses(ctx, ir, text.includes(" -opt ") ? pipelines[chapter] : "");
    expect(runNative("../libexec/llvm/FileCheck", [upstream(path)], output).stderr).toBe("");
    expect(Module.parse(ctx, output).toString()).toBe(output);
    expect(warnings).toEqual([]);
  },
);

test.each([2, 3, 4])("Toy, chapter %i: the invalid program is refused", async (chapter) => {
  const { ctx } = await toy(chapter);
  const text = readUpstream(`test/Examples/Toy/Ch${chapter}/invalid.mlir`);
  expect(errorOf(() => Module.parse(ctx, text))).toMatchObject({
    line: 8,
    message: "'toy.print' op requires zero results",
  });
});

const examples = readdirSync(upstream("examples"), { recursive: true })
  .filter((path) => /include\/.*Ops\.td$/.test(path))
  .map((path) => `examples/${path}`);

test.each(examples)("%s loads, and its note says what is C++", async (path) => {
  const { ctx, warnings } = await testContext();
  const includes = (name) =>
    includesFrom(path.replace(/include.*/, "include"))(name) ?? includesFrom(`${path}/..`)(name);
  ctx.loadODS(readUpstream(path), { includes });
  Module.parse(ctx, "");
  const isToy = path.includes("toy");
  expect(ctx.isRegisteredOperation(isToy ? "toy.transpose" : "standalone.foo")).toBe(true);
  expect(warnings.map(({ code }) => code)).toEqual(isToy ? ["hooks-missing"] : []);
  expect(examples).toHaveLength(7);
});
