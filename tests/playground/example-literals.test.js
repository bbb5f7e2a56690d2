import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { exampleLiteral } from "../../web/playground/work/example-literals.ts";

const types = `i1; i2; i8; ui8; si16; i128; index; f16; bf16; f32; f64; complex<f32>
  tensor<f32>; tensor<4xi1>; tensor<?xindex>; tensor<2x?xi8>; tensor<12xi4>; tensor<0xi32>
  tensor<?x0xi32>; tensor<64x64xf32>; tensor<?x?x?xf64>; tensor<*xf32>; tensor<2xcomplex<f64>>
  memref<i32>; memref<?x?xf32>; memref<?x100xi32>; memref<*xi32>; memref<4xf32, 1>
  memref<?xf32, strided<[?], offset: ?>>; memref<2xvector<2xf32>>; vector<2x3xi16>; vector<32xf32>
  !llvm.ptr; !llvm.array<2 x array<2 x f32>>; !llvm.struct<()>; !llvm.struct<packed (i8, i1)>
  !llvm.struct<"a, (b", (i8, ptr, struct<(f32, vector<2xi32>)>)>`.split(/;\s*|\n\s*/);

test.for(types)("the example of %s is an argument of that type", async (type) => {
  const { diagnostics, execution } = await run({
    ir: `func.func @f(%x: ${type}) { return }`,
    exec: { arguments: [exampleLiteral(type)] },
  });
  expect(diagnostics).toEqual([]);
  expect(execution.finished).toBe(true);
});

test("an example shows the shape, unless that is long", () => {
  expect(exampleLiteral("tensor<2x?xi8>")).toBe("dense<[[1, 2, 3], [4, 5, 6]]>");
  expect(exampleLiteral("memref<64x64xf32>")).toBe("dense<1.0>");
  expect(exampleLiteral("tensor<?x50xi8>")).toBe("dense<1> : tensor<3x50xi8>");
});

test.for([
  "!bag.bag",
  "tensor<2x!bag.bag>",
  "!llvm.array<4000000000 x i8>",
  `!llvm.${"array<9 x ".repeat(40)}i8${">".repeat(40)}`,
])("%s has no example", (type) => {
  expect(exampleLiteral(type)).toBeUndefined();
});
