// Where upstream subtracts from a size_t, and counts on it having 64 bits.

import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { runNative } from "../support/native.js";

test.each([
  [
    "convert-math-to-libm",
    `func.func @f(%x: vector<2xf32>) -> vector<2xf32> {
      %y = math.acos %x : vector<2xf32>
      return %y : vector<2xf32>
    }`,
  ],
  [
    "fold-tensor-subset-ops",
    `func.func @f(%t: tensor<4x4xf32>, %i: index) -> f32 {
      %slice = tensor.extract_slice %t[%i, 2] [1, 1] [1, 1] : tensor<4x4xf32> to tensor<f32>
      %pad = arith.constant 0.0 : f32
      %v = vector.transfer_read %slice[], %pad : tensor<f32>, vector<f32>
      %x = vector.extractelement %v[] : vector<f32>
      return %x : f32
    }`,
  ],
  [
    "fold-memref-alias-ops",
    `func.func @f(%m: memref<f32>, %i: index) -> f32 {
      %e = memref.expand_shape %m [] output_shape [1] : memref<f32> into memref<1xf32>
      %x = memref.load %e[%i] : memref<1xf32>
      return %x : f32
    }`,
  ],
  [
    "finalize-memref-to-llvm",
    `func.func @f(%a: memref<f32, strided<[], offset: ?>>, %b: memref<f32>) {
      memref.copy %a, %b : memref<f32, strided<[], offset: ?>> to memref<f32>
      return
    }`,
  ],
])("%s equals mlir-opt on the least rank", async (pass, ir) => {
  const pipeline = `builtin.module(${pass})`;
  const { stdout } = runNative("mlir-opt", [`--pass-pipeline=${pipeline}`], ir);
  const { diagnostics, output } = await run({ ir, pipeline });
  expect(diagnostics).toEqual([]);
  expect(`${output}\n`).toBe(stdout);
});
