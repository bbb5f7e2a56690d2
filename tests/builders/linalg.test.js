import { MLIRError } from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";
import * as builtin from "mlir-lab/dialects/builtin";
import * as func from "mlir-lab/dialects/func";
import * as linalg from "mlir-lab/dialects/linalg";
import { expect, test } from "vitest";
import { expectIR, startBuilding } from "../support/building.js";

const builders = { ...linalg };
const valuesOf = (b, types) => builtin.unrealizedConversionCast(b, types).results;

test.each(["tensor", "memref"])("named ops on a %s get upstream's regions", async (kind) => {
  const { b, module } = await startBuilding();
  const [A, B, C] = ["4x8xi8", "8x2xi8", "4x2xi32"].map((shape) => `${kind}<${shape}>`);
  func.fromFunction(b, "f", [A, B, C, "f32"], (b, lhs, rhs, out, x) => {
    linalg.fill(b, [x], [out]);
    return linalg.matmul(b, [lhs, rhs], [out], { cast: "cast_unsigned" });
  });
  const [name, result, returned] =
    kind === "tensor" ? ["%r =", `-> ${C}`, `%r : ${C}`] : ["", "", ""];
  expectIR(
    module,
    `func.func @f(%a: ${A}, %b: ${B}, %c: ${C}, %x: f32) ${result} {
    linalg.fill ins(%x : f32) outs(%c : ${C}) ${result}
    ${name} linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : ${A}, ${B}) outs(%c : ${C}) ${result}
    return ${returned}
  }`,
  );
});

test("the callbacks of generic, map and reduce get elements", async () => {
  const { b, module } = await startBuilding();
  func.fromFunction(b, "f", ["tensor<4xf32>", "tensor<f32>"], (b, row, zero) => {
    const add = (b, x, y) => arith.addf(b, x, y);
    const negated = linalg.map(b, [row], row, (b, x) => arith.negf(b, x));
    const sum = linalg.reduce(b, negated, [zero], [0], add);
    return linalg.generic(b, [row], sum, ["(i) -> (i)", "(i) -> ()"], ["reduction"], add);
  });
  expectIR(
    module,
    `func.func @f(%row: tensor<4xf32>, %zero: tensor<f32>) -> tensor<f32> {
    %negated = linalg.map { arith.negf } ins(%row : tensor<4xf32>) outs(%row : tensor<4xf32>)
    %sum = linalg.reduce ins(%negated : tensor<4xf32>) outs(%zero : tensor<f32>) dimensions = [0]
      (%x: f32, %y: f32) { %0 = arith.addf %x, %y : f32  linalg.yield %0 : f32 }
    %total = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%row : tensor<4xf32>) outs(%sum : tensor<f32>) {
    ^bb0(%x: f32, %y: f32):
      %0 = arith.addf %x, %y : f32
      linalg.yield %0 : f32
    } -> tensor<f32>
    return %total : tensor<f32>
  }`,
  );
});

test.each([
  ["matmul", ["tensor<2x2xf32>"], "tensor<2x2xf32>", /takes 2 inputs and one output/],
  ["matmul", ["tensor<2x3xf32>", "tensor<2x2xf32>"], "tensor<2x2xf32>", /to be 3, but found 2/],
  ["exp", ["tensor<2xi32>"], "tensor<2xi32>", /cannot compute on i32/],
  ["sub", ["tensor<2xi1>", "tensor<2xi1>"], "tensor<2xi1>", /cannot compute on i1/],
  ["add", ["tensor<2xi8>", "tensor<2xf32>"], "tensor<2xf32>", /input #0, of i8, does not go with/],
  ["copy", ["tensor<*xf32>"], "tensor<2xf32>", /no ranked tensor or memref/],
  ["fill", ["f32"], "f32", /no ranked tensor or memref/],
])("linalg.%s of %j into %s is refused", async (name, inputs, output, message) => {
  const { b, module } = await startBuilding();
  const [ins, outs] = [valuesOf(b, inputs), valuesOf(b, [output])];
  expect(() => builders[name](b, ins, outs)).toThrow(message);
  expect(module.body.operations).toHaveLength(2);
});

test("any named op, on operands of any types, is valid or refused", async () => {
  const { b, module } = await startBuilding();
  const elements = [
    "i1",
    "i8",
    "ui8",
    "index",
    "f16",
    "f64",
    "complex<f32>",
    "complex<i8>",
    "vector<2xf32>",
  ];
  const shapes = ["", "2x", "2x2x", "2x2x2x", "2x2x2x2x", "?x?x?x?x?x"];
  const pools = shapes.map((shape) =>
    valuesOf(
      b,
      elements.map((element) => `tensor<${shape}${element}>`),
    ),
  );
  const views = Object.values(linalg).filter(
    ({ definition }) => definition?.hasNamedBody && definition.hasOperandSegments,
  );
  const outcomes = { valid: 0, refused: 0 };
  for (const [turn, { operationName }] of views.entries()) {
    const build =
      builders[operationName.slice(7).replace(/_(.)/g, (_, first) => first.toUpperCase())];
    for (const [index, pool] of [pools[1], pools[turn % pools.length]].entries()) {
      for (const [input, output] of pool.flatMap((x) =>
        index ? [[x, x]] : pool.map((y) => [x, y]),
      )) {
        for (const count of [0, 1, 2, 3, 4]) {
          try {
            build(b, new Array(count).fill(input), [output]).verify();
            outcomes.valid++;
          } catch (error) {
            if (!(error instanceof MLIRError) || !/^(.*error: )?cannot create/.test(error.message))
              throw error;
            outcomes.refused++;
          }
        }
      }
    }
  }
  module.operation.verify();
  expect(outcomes.valid).toBeGreaterThan(views.length);
  expect(outcomes.refused).toBeGreaterThan(views.length);
});
